"""Erasing a person, after one confirmation."""

from collections.abc import Awaitable, Callable
from hashlib import blake2s

from bot.ask import Ask, unknown_button
from bot.buttons import Verb, button_id
from bot.clock import Clock
from bot.screen import Button, Reply, Screen, Tone
from bot.standings import wording
from bot.text import bold, paragraphs, text_of
from bot.words import Refused

# A question left in the chat must not erase, by a slip of the thumb, what was earned since.
_ANSWER_WITHIN = 15 * 60

Erase = Callable[[str, str], Awaitable[None]]


class Forget:
    def __init__(self, clock: Clock, erase: Erase) -> None:
        self._clock, self._erase = clock, erase

    async def command(self, ask: Ask) -> Reply:
        w, asked = ask.w, int(self._clock.now())
        text = paragraphs(
            bold(
                w(
                    "{name}, delete everything I have stored about you?",
                    name=wording.short(ask.caller.person.name),
                )
            ),
            w(
                "Your name, id, level, rating, chips and history go, in every server or group on this"
                " platform, and you leave any table you are at. This can't be undone."
            ),
        )
        seal = _seal(ask, asked)
        erase = Button(w("Erase me"), button_id(Verb.FORGET, "yes", asked, seal), Tone.RED)
        keep = Button(w("Keep my record"), button_id(Verb.FORGET, "no", asked, seal))
        return Reply(page=Screen(text, buttons=((erase, keep),)))

    async def press(self, ask: Ask) -> Reply:
        answer, asked = ask.word(0), ask.number(1)
        if answer not in ("yes", "no"):
            raise unknown_button()
        if ask.word(2) != _seal(ask, asked):
            raise Refused("That question is for someone else.")
        if answer == "no":
            return Reply(page=Screen(text_of(ask.w("Nothing was erased."))))
        if self._clock.now() - asked > _ANSWER_WITHIN:
            raise Refused("That question is too old, so nothing was erased. Ask me again to forget you.")
        await self._erase(ask.caller.place.platform, ask.caller.person.id)
        return Reply(page=Screen(text_of(ask.w("Erased. If you play again, you start as a newcomer."))))


def _seal(ask: Ask, asked: int) -> str:
    """Ties a button to whoever asked. It is no secret: a press can only ever erase the one who presses."""
    asker = f"{ask.caller.place.platform}:{ask.caller.person.id}:{asked}"
    return blake2s(asker.encode(), digest_size=8).hexdigest()
