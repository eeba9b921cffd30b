"""Runs the bot on Telegram, by long polling."""

import logging
from typing import Any, cast

from telegram import Bot
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from adapters.closing import to_the_end
from adapters.errors import Identity, PlatformError, PlatformUnreachable
from adapters.telegram import LOCALES, menu
from adapters.telegram.api import Api, ask
from adapters.telegram.faults import fault_of
from adapters.telegram.hand_routes import HandRoutes
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.outbox import Outbox
from adapters.telegram.transport import Transport
from adapters.telegram.updates import WANTED, Updates
from bot.club import Club
from bot.delivery.surface import Fault, Flooded
from bot.runtime.tasks import Tasks
from bot.store.database import StoreUnavailable

log = logging.getLogger(__name__)

_API_URL = "https://api.telegram.org"
_POLL_SECONDS = 25
_LONGEST_BACK_OFF = 30
_REJECTED = "Telegram rejected TELEGRAM_TOKEN. Ask @BotFather for the token again, with /token."
_SECOND_POLLER = "another program is using this token, and takes some of the players' presses. Stop it"


async def serve(club: Club, token: str, *, api_url: str | None, ephemeral: bool) -> None:
    """Runs until cancelled. Raises `PlatformError` if the token is rejected."""
    await Service(club, token, api_url=api_url, ephemeral=ephemeral).run()


async def identify(token: str, *, api_url: str | None) -> Identity:
    bot = _bot(token, api_url)
    try:
        await bot.initialize()
        return Identity(f"@{bot.username}", _invite(bot))
    except InvalidToken:
        raise PlatformError(_REJECTED) from None
    except TelegramError as error:
        raise PlatformUnreachable(f"Telegram can't be reached ({fault_of(error)}).") from None
    finally:
        await _close(bot)


class Service:
    def __init__(self, club: Club, token: str, *, api_url: str | None, ephemeral: bool) -> None:
        club.languages.include(LOCALES)
        self._club, self._ephemeral = club, ephemeral
        self._bot = _bot(token, api_url)
        self.tasks = Tasks()
        routes = HandRoutes(club, PLATFORM, in_groups=ephemeral)
        self._api = Api(self._bot)
        self._updates = Updates(Outbox(club, self._api, routes, self.tasks))
        self._offset = 0
        self._logged_in = self._attached = False

    async def run(self) -> None:
        try:
            await self._poll()
        except InvalidToken:
            raise PlatformError(_REJECTED) from None
        finally:
            await self.tasks.stop()
            await self._club.detach(PLATFORM)
            await _close(self._bot)

    async def _poll(self) -> None:
        failures = 0
        while True:
            try:
                await self._log_in()
                # Until a poll has come back, the tables' clocks stand still: don't wait for news.
                waited = self._attached
                updates = await self._next_updates(_POLL_SECONDS if waited else 0)
                await self._attach()
            except InvalidToken:
                raise
            except (TelegramError, StoreUnavailable) as error:
                failures += 1
                await self._back_off(error, failures)
                continue
            # A second poller lets a quick poll through, and cuts the long one that follows.
            if waited:
                failures = 0
            for update in updates:
                self._offset = update["update_id"] + 1
                self.tasks.spawn(self._updates.handle(update), "a Telegram update")

    async def _log_in(self) -> None:
        if not self._logged_in:
            await self._bot.initialize()
            await self._bot.delete_webhook()
            self._logged_in = True
            log.info("On Telegram as @%s. Add it to a group: %s", self._bot.username, _invite(self._bot))
            self.tasks.spawn(self._publish_menu(), "the Telegram menu")

    async def _attach(self) -> None:
        if not self._attached:
            await self._club.attach(self._updates.surface)
            self._attached = True

    async def _next_updates(self, seconds: int) -> list[dict[str, Any]]:
        """Unparsed, because `Bot.get_updates` would fail for ever on one update that it can't read."""
        wanted = {"offset": self._offset, "timeout": seconds, "allowed_updates": WANTED}
        updates: list[dict[str, Any]] = await ask(self._bot, "getUpdates", seconds=seconds + 10, **wanted)
        if (theirs := cast(Transport, self._bot.request).server_time) is not None:
            self._api.skew = round(theirs - self._club.clock.now())
        return updates

    async def _back_off(self, error: Exception, failures: int) -> None:
        fault = fault_of(error) if isinstance(error, TelegramError) else error
        if failures == 1 and self._attached and not isinstance(error, Conflict | RetryAfter):
            return  # long polls get cut now and then
        seconds = (
            fault.seconds if isinstance(fault, Flooded) else min(2 ** min(failures - 1, 8), _LONGEST_BACK_OFF)
        )
        reason = _SECOND_POLLER if isinstance(error, Conflict) else fault
        log.warning("No updates from Telegram: %s. Trying again in %g s.", reason, seconds)
        if isinstance(error, Conflict) and "webhook" in error.message.lower():
            self._logged_in = False
        self._attached = False
        await self._club.detach(PLATFORM)
        await self._club.clock.sleep(seconds)

    async def _publish_menu(self) -> None:
        for attempt in range(5):
            try:
                return await menu.publish(self._club, self._bot, ephemeral=self._ephemeral)
            except (Fault, StoreUnavailable) as fault:
                log.warning("The Telegram command menu was not updated: %s", fault)
                await self._club.clock.sleep(fault.seconds if isinstance(fault, Flooded) else 10 * 4**attempt)
        return None


def _bot(token: str, api_url: str | None) -> Bot:
    # At DEBUG the library logs its address, token and all, and every caption, hands and all.
    logging.getLogger("telegram").setLevel(logging.INFO)
    root = (api_url or _API_URL).rstrip("/")
    transport = Transport(root)
    return Bot(token, f"{root}/bot", f"{root}/file/bot", request=transport, get_updates_request=transport)


async def _close(bot: Bot) -> None:
    """The transport itself: the bot's own `shutdown` skips it if `initialize` was cut short."""
    await to_the_end(bot.request.shutdown())


def _invite(bot: Bot) -> str:
    return f"https://t.me/{bot.username}?startgroup=tute"
