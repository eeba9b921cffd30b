"""Making, answering and ending challenges, so that nobody can be pestered."""

from math import inf

from bot.features.duels import access, pauses, store
from bot.features.duels.model import CHALLENGER, DEALS, LAPSES_AFTER, RIVAL, Duel, Duellist, DuelStatus
from bot.features.duels.news import News
from bot.features.duels.store import OwnDuel
from bot.language.words import Refused
from bot.ledger.ledger import enrol
from bot.model.codes import new_code
from bot.model.people import PersonId
from bot.model.table import OPEN_CLUB
from bot.model.terms import KEPT_DAYS
from bot.routing.services import Services
from bot.runtime.clock import DAY
from bot.store import avoided
from bot.store.database import Reader, Transaction
from engine.modes import Mode
from engine.state import shuffle_and_deal

MOST_UNANSWERED = 3  # that a person has sent
MOST_WAITING = 5  # for one person's answer
MOST_OPEN = 10
MOST_A_DAY = 10
# After a challenge that came to nothing, the same person can't be challenged again for this long.
_PAUSE = 7 * DAY
_PAUSE_IF_WITHDRAWN = DAY


def cannot_be_challenged() -> Refused:
    """The refusal for every reason that is the other person's own affair. It does not say which."""
    return Refused("You can't have a duel with that person now.")


class Challenges:
    def __init__(self, services: Services, news: News) -> None:
        self._services, self._db, self._gate, self._news = services, services.db, services.gate, news

    async def offer(self, mode: Mode, me: Duellist, rival: Duellist | None) -> int:
        """Challenge a rival, or with None whoever uses a code. Returns the duel, which may be an open one."""
        now, rng = self._services.clock.now(), self._services.rng
        assert me.community is not None and me.place is not None
        outside = rival.community != me.community if rival else me.place.private
        community = OPEN_CLUB if rival and outside else me.community
        async with self._db.transaction() as tx:
            own = await store.of_person(tx, me.person, now)
            await access.require_play(self._gate, tx, me, outside=outside)
            if (existing := await self._open_with(tx, own, mode, community, rival)) is not None:
                return existing
            _require_room(own, await pauses.challenged_today(tx, me.person, now), now)
            if rival:
                await self._require_willing(tx, me, rival, outside=outside)
                await self._require_no_pestering(tx, me.person, rival.person, now)
                await pauses.note_sent(tx, me.person, rival.person, now, now + LAPSES_AFTER + _PAUSE)
            # With no Tute call, which would win a hand with no margin to show for it.
            deals = [
                (shuffle_and_deal(mode, 2, number % 2, rng, tute=False), rng.randbytes(16).hex())
                for number in range(DEALS)
            ]
            duel = await store.add(tx, community, None if rival else new_code(), deals, now)
            await store.save_side(tx, duel, CHALLENGER, me)
            if rival:
                await store.save_side(tx, duel, RIVAL, rival)
                await self._news.challenge(tx, duel, rival)
        return duel

    async def accept(self, number: int, me: Duellist) -> None:
        """Accept a challenge by name, or take up one by code."""
        now = self._services.clock.now()
        async with self._db.transaction() as tx:
            duel = await store.find(tx, number, now)
            if duel and duel.status is DuelStatus.ACCEPTED and duel.side_of(me.person) is not None:
                return  # a double tap
            if duel is None or duel.status is not DuelStatus.OFFERED:
                raise Refused("That challenge is no longer open. Ask for a new one.")
            challenger = duel.sides[CHALLENGER]
            if named := duel.sides[RIVAL:]:
                # It stays in the chat where it was made, and no name comes in from another.
                at_home = me.community == named[0].community or not named[0].name
                me = named[0]._replace(name=me.name) if at_home else named[0]
            outside = duel.across_chats or me.community != challenger.community
            await access.require_play(self._gate, tx, me, outside=outside)
            await self._require_willing(tx, me, challenger, outside=outside)
            _require_few_open([d for d in await store.of_person(tx, me.person, now) if d.id != number])
            await pauses.set_end(tx, challenger.person, me.person, now)
            await store.save_side(tx, number, RIVAL, me)
            await store.accept(tx, number, OPEN_CLUB if outside else duel.community)
            for side in () if outside else (challenger, me):  # so that each has a profile, for their score
                await enrol(tx, duel.community, side.person, side.name, now)
            await self._news.redraw_challenge(tx, number)
            if duel.code:
                await self._news.tell(tx, number, challenger)

    async def turn_down(self, number: int, person: PersonId, status: DuelStatus) -> None:
        """Decline a challenge, or withdraw one's own, while it is unanswered."""
        async with self._db.transaction() as tx:
            duel, side = await access.own_duel(self._services, tx, number, person)
            if (side == CHALLENGER) != (status is DuelStatus.WITHDRAWN):
                raise Refused("That duel is for someone else.")
            if duel.status is DuelStatus.ACCEPTED:
                raise Refused("That duel has begun, and can't be called off.")
            if duel.status is DuelStatus.OFFERED:
                await self._end(tx, number, status)
                if rival := duel.rival_of(CHALLENGER):
                    pause = _PAUSE if status is DuelStatus.DECLINED else _PAUSE_IF_WITHDRAWN
                    until = self._services.clock.now() + pause
                    await pauses.set_end(tx, duel.sides[CHALLENGER].person, rival, until)
                if status is DuelStatus.DECLINED:
                    await self._news.tell(tx, number, duel.sides[CHALLENGER], in_private_only=True)

    async def avoid_challenger(self, duel: Duel) -> None:
        challenger, rival = duel.sides
        async with self._db.transaction() as tx:
            name, neighbour = duel.name_of(CHALLENGER), not duel.across_chats
            await avoided.add(tx, rival.person, challenger.person, name, neighbour=neighbour)

    async def sweep(self, tx: Transaction, now: float) -> None:
        for number, status in await store.open_since(tx, now - LAPSES_AFTER):
            await self._end(tx, number, status.after_a_week)
            if (duel := await store.find(tx, number, now)) and duel.winner is not None:
                await store.count_result(tx, duel)
                await self._news.tell(tx, number, duel.sides[duel.winner])
        await pauses.erase_expired(tx, now)
        await store.erase_ended_before(tx, now - KEPT_DAYS * DAY)

    async def void_open(self, tx: Transaction, known: bool) -> None:
        """After a restore, either side may have seen cards that the copy still hides."""
        for number, _ in await store.open_since(tx, inf):
            await self._end(tx, number, DuelStatus.RESTORED)

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        for number in await store.erase(tx, person):
            await self._news.redraw_challenge(tx, number)

    async def _end(self, tx: Transaction, number: int, status: DuelStatus) -> None:
        await store.end(tx, number, status, self._services.clock.now())
        await self._news.redraw_challenge(tx, number)

    async def _open_with(
        self, db: Reader, own: list[OwnDuel], mode: Mode, community: int, rival: Duellist | None
    ) -> int | None:
        """The open duel with that rival, or the unused code for that game, in this community."""
        for listed in own:
            if listed.status.is_open and listed.other == (rival and rival.person):
                duel = await store.find(db, listed.id, self._services.clock.now())
                if duel and duel.community == community and (rival or duel.mode is mode):
                    return duel.id
        return None

    async def _require_willing(self, db: Reader, me: Duellist, other: Duellist, *, outside: bool) -> None:
        if await avoided.avoids(db, me.person, other.person):
            raise Refused("You have chosen to avoid that person. You can undo that in “me”.")
        may_play = await access.may_play(self._gate, db, (me, other), outside=outside)
        if not may_play or await avoided.avoids(db, other.person, me.person):
            raise cannot_be_challenged()

    async def _require_no_pestering(
        self, db: Reader, challenger: PersonId, rival: PersonId, now: float
    ) -> None:
        if await pauses.is_paused(db, challenger, rival, now):
            raise cannot_be_challenged()
        theirs = await store.of_person(db, rival, now)
        if sum(duel.side == RIVAL and duel.status is DuelStatus.OFFERED for duel in theirs) >= MOST_WAITING:
            raise cannot_be_challenged()


def _require_room(own: list[OwnDuel], challenged_today: int, now: float) -> None:
    """`challenged_today` also counts the challenges that `forget` has erased."""
    sent = [duel for duel in own if duel.side == CHALLENGER]
    if sum(duel.status is DuelStatus.OFFERED for duel in sent) >= MOST_UNANSWERED:
        raise Refused(
            "You have {n} unanswered challenges, the limit. Wait, or withdraw one under My games.",
            n=MOST_UNANSWERED,
        )
    if max(challenged_today, sum(duel.opened_at > now - DAY for duel in sent)) >= MOST_A_DAY:
        raise Refused("You have made {n} challenges in 24 hours, the limit.", n=MOST_A_DAY)
    _require_few_open(own)


def _require_few_open(own: list[OwnDuel]) -> None:
    """Refuse someone with too many open duels. Unanswered challenges from others don't count."""
    entered = (duel for duel in own if duel.side == CHALLENGER or duel.status is not DuelStatus.OFFERED)
    if sum(duel.status.is_open for duel in entered) >= MOST_OPEN:
        raise Refused("You have {n} open duels, the limit. Finish one first.", n=MOST_OPEN)
