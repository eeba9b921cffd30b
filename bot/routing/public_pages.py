"""Keeps the commands that answer in public from filling a chat with pictures."""

from dataclasses import replace

from cachetools import TTLCache

from bot.model.people import PersonId, Place
from bot.routing.request import Request
from bot.runtime.clock import MINUTE, Clock
from bot.ui.reply import Notice, PageReply, Reply

_REMEMBERED = 10_000


class PublicPages:
    """Limits a person in a chat to the same page once a minute and, if `limited`, one in public."""

    def __init__(self, clock: Clock, *, limited: bool) -> None:
        self._limited = limited
        self._shown = TTLCache[tuple[Place, PersonId], set[int]](_REMEMBERED, MINUTE, clock.monotonic)

    def limit(self, request: Request, reply: Reply) -> Reply:
        """Turn a repeated page into a notice, and make any further page private."""
        if not isinstance(reply, PageReply) or reply.private or request.place.private:
            return reply
        shown = self._shown.setdefault((request.place, request.who), set())
        if (page := hash(reply.page)) in shown:
            return Notice(request.w("I showed you that a moment ago, and it has not changed."))
        shown.add(page)
        return replace(reply, private=self._limited and len(shown) > 1)
