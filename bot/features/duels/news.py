"""What a duel tells its people unasked: the challenge, and when there is something for them to do or see."""

from bot.features.duels import access, pages, store
from bot.features.duels.model import RIVAL, Duel, Duellist, DuelStatus
from bot.features.duels.verbs import DuelStep, DuelVerb
from bot.language.text import Span, Text, join, lines
from bot.language.words import Words
from bot.model.names import mode_name
from bot.model.people import PersonId, Place
from bot.routing.services import Services
from bot.store import reminders
from bot.store.bulletins import Bulletin
from bot.store.database import Transaction
from bot.ui.screen import Screen, Tone

# Kinds of bulletin. The subject of each is a duel.
CHALLENGE = "challenge"
NEWS = "duel_news"


class News:
    def __init__(self, services: Services) -> None:
        self._services, self._db, self._bulletins = services, services.db, services.bulletins

    async def challenge(self, tx: Transaction, duel: int, rival: Duellist) -> None:
        """Post a challenge. It is taken away again once it is answered."""
        place, language = await _where(tx, rival)
        if place:
            # In a shared chat it is not the rival's own, so that their `forget` takes the message away too.
            whom = rival.person if place.private else None
            await self._bulletins.post(tx, CHALLENGE, duel, place, language, person=whom, kept=True)

    async def redraw_challenge(self, tx: Transaction, duel: int) -> None:
        await self._bulletins.refresh(tx, CHALLENGE, duel)

    async def redraw_challenges(self, tx: Transaction, person: PersonId) -> None:
        """Show a challenger's new choice of name or alias."""
        for duel in await store.of_person(tx, person, self._services.clock.now()):
            if duel.status is DuelStatus.OFFERED:
                await self.redraw_challenge(tx, duel.id)

    async def tell(
        self, tx: Transaction, duel: int, side: Duellist, *, in_private_only: bool = False
    ) -> None:
        place, language = await _where(tx, side)
        if place and (place.private or not in_private_only):
            await self._bulletins.post(tx, NEWS, duel, place, language, person=side.person)

    async def render_challenge(self, w: Words, bulletin: Bulletin) -> Screen | None:
        duel = await self._showable(bulletin.subject)
        if duel is None or duel.status is not DuelStatus.OFFERED:
            return None
        name = await access.rival_name(self._services, w, duel, RIVAL)
        challenge = w.rich(
            "*{name}* challenges you to a duel of {game}.", name=name, game=mode_name(w, duel.mode)
        )
        accept = DuelVerb.DUEL_APART.button(w("Accept"), DuelStep.PLAY, duel.id, tone=Tone.GREEN)
        decline = DuelVerb.DUEL_APART.button(w("Decline"), DuelStep.DECLINE, duel.id)
        text = lines(_addressed(duel.sides[RIVAL], bulletin.place, challenge), pages.explanation(w))
        return Screen(text, buttons=((accept, decline),))

    async def render_news(self, w: Words, bulletin: Bulletin) -> Screen | None:
        duel = await self._showable(bulletin.subject)
        side = duel.side_of(bulletin.person) if duel and bulletin.person else None
        if duel is None or side is None:
            return None
        name = await access.rival_name(self._services, w, duel, side)
        buttons = [DuelVerb.DUEL_APART.button(w("The duel"), DuelStep.SHOW, duel.id)]
        if duel.status is not DuelStatus.ACCEPTED:
            news = pages.state(w, duel, side, name)
        elif duel.next_deal(1 - side):
            news = w.rich("*{name}* has accepted your challenge.", name=name)
        else:
            news = w.rich("*{name}* has played all three deals of your duel.", name=name)
        buttons[:0] = pages.play_buttons(w, duel, side, DuelVerb.DUEL_APART)
        return Screen(_addressed(duel.sides[side], bulletin.place, news), buttons=(tuple(buttons),))

    async def _showable(self, number: int) -> Duel | None:
        duel = await store.find(self._db, number, self._services.clock.now())
        gate = self._services.gate
        return (
            duel
            if duel and await access.may_play(gate, self._db, duel.sides, outside=duel.across_chats)
            else None
        )


async def _where(tx: Transaction, side: Duellist) -> tuple[Place | None, str]:
    """Where to tell a side, and in which language: in private if they have reminders, else their chat."""
    wanted = await reminders.find(tx, side.person)
    return (wanted.place, wanted.language) if wanted and not wanted.refused else (side.place, side.language)


def _addressed(side: Duellist, place: Place, news: Text) -> Text:
    mention = () if place.private else (Span(side.name or "👋", mention=side.person.id), Span(":"))
    return join(" ", ("⚔️", mention, news))
