"""Notices that need a message of their own. A person has one at most in a channel, and not for long."""

from adapters.discord.draft import Draft
from adapters.discord.response import Response
from bot.runtime.clock import Clock, Timer
from bot.runtime.tasks import Tasks

NOTICE_SECONDS = 45.0

_Reader = tuple[int, int | None]  # a person and a channel


class Notices:
    def __init__(self, clock: Clock, tasks: Tasks) -> None:
        self._clock, self._tasks = clock, tasks
        self._shown: dict[_Reader, tuple[Response, Timer]] = {}

    async def show(self, response: Response, notice: str) -> None:
        draft = Draft(notice=notice)
        if response.thinking:
            await response.edit(draft)
        else:
            response = await response.follow_up(draft)
        reader = _reader(response)
        self._remove(reader)
        timer = self._clock.call_later(NOTICE_SECONDS, lambda: self._remove(reader))
        self._shown[reader] = response, timer

    def clear(self, response: Response) -> None:
        """Delete the person's notice in this channel, since they have moved on."""
        self._remove(_reader(response))

    def _remove(self, reader: _Reader) -> None:
        if shown := self._shown.pop(reader, None):
            response, timer = shown
            timer.cancel()
            self._tasks.spawn(response.discard(), "removing a notice")


def _reader(response: Response) -> _Reader:
    return response.interaction.user.id, response.interaction.channel_id
