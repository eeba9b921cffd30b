"""Serving the live table beside the platforms, and checking its address."""

import asyncio
import socket

from adapters.cli.problems import Problem
from adapters.cli.settings import Settings
from adapters.errors import PlatformError
from bot.club import Club
from bot.model.people import Person


async def require_port(settings: Settings) -> None:
    """Raise `Problem` unless its port is free. The chats must not hand out links that lead nowhere."""
    try:
        server = await asyncio.start_server(lambda *_: None, settings.web_host, settings.web_port)
    except (OSError, UnicodeError) as error:
        cause = (
            "no such address"
            if isinstance(error, socket.gaierror | UnicodeError)
            else "it is taken or not allowed"
        )
        raise Problem(
            f"The live table can't listen on {settings.web_host}, port {settings.web_port}: {cause}."
            " Change TUTE_WEB_PORT or TUTE_WEB_HOST."
        ) from None
    server.close()


async def serve(club: Club, settings: Settings) -> None:
    from adapters.web.service import serve_live

    def signed_in(init_data: str) -> Person | None:
        from adapters.telegram import mini_app

        return mini_app.signed_in(init_data, settings.telegram_token or "", club.clock.now())

    check = signed_in if settings.telegram_token else None
    await serve_live(club, host=settings.web_host, port=settings.web_port, mini_app=check)


def fault_of_address(settings: Settings) -> str | None:
    """Why `TUTE_PUBLIC_URL` does not reach this bot, WebSocket included; None if it does."""
    from adapters.web.probe import check_address

    try:
        asyncio.run(
            check_address(settings.public_url, settings.database, settings.web_host, settings.web_port)
        )
    except PlatformError as error:
        return str(error)
    return None
