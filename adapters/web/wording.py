"""The page's own few words, and the choice of its language."""

from aiohttp import web

from adapters.web.wire import Labels
from bot.language.words import Words


def browser_languages(request: web.Request) -> list[str]:
    return [language.strip() for language in request.headers.get("Accept-Language", "").split(",")]


def table_labels(w: Words, offline: str) -> Labels:
    return {
        "close": w("Close"),
        "described": w("The picture in words"),
        "games": w("Games"),
        "hand": w("Your cards"),
        "hurry": w("Ten seconds left."),
        "menu": w("Menu"),
        "more_bids": w("Other bids"),
        "offline": offline,
        "sound": w("Sound"),
    }
