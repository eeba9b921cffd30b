"""Erasing a person, after one confirmation."""

from hashlib import blake2s

from bot.features.account.verbs import AccountVerb
from bot.language.text import bold, paragraphs, text_of
from bot.language.words import Refused
from bot.routing.request import Request
from bot.routing.services import Services
from bot.ui.buttons import button_id, unknown_button
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Button, Screen, Tone

# A question left in the chat must not erase, by a slip of the thumb, what was earned since.
_ANSWER_WITHIN = 15 * 60


class Forget:
    def __init__(self, services: Services) -> None:
        self._clock, self._erase = services.clock, services.erase

    async def command(self, request: Request) -> Reply:
        w, asked = request.w, int(self._clock.now())
        text = paragraphs(
            bold(
                w(
                    "{name}, delete everything I have stored about you?",
                    name=request.caller.person.name,
                )
            ),
            w(
                "Your name, id, level, rating, chips and history go, in every server or group on this"
                " platform, and you leave any table you are at. This can't be undone."
            ),
        )
        seal = _seal(request, asked)
        erase = Button(w("Erase me"), button_id(AccountVerb.FORGET, "yes", asked, seal), Tone.RED)
        keep = Button(w("Keep my record"), button_id(AccountVerb.FORGET, "no", asked, seal))
        return PageReply(Screen(text, buttons=((erase, keep),)))

    async def press(self, request: Request) -> Reply:
        request.require_chat()
        answer, asked = request.word(0), request.number(1)
        if answer not in ("yes", "no"):
            raise unknown_button()
        if request.word(2) != _seal(request, asked):
            raise Refused("That question is for someone else.")
        if answer == "no":
            return PageReply(Screen(text_of(request.w("Nothing was erased."))))
        if self._clock.now() - asked > _ANSWER_WITHIN:
            raise Refused("That question is too old, so nothing was erased. Ask me again to forget you.")
        await self._erase(request.who)
        return PageReply(Screen(text_of(request.w("Erased. If you play again, you start as a newcomer."))))


def _seal(request: Request, asked: int) -> str:
    """A digest that ties a button to whoever asked. It is no secret: a press erases only the presser."""
    asker = f"{request.who}:{asked}"
    return blake2s(asker.encode(), digest_size=8).hexdigest()
