"""The commands and buttons of the standings."""

from contextlib import suppress

from bot.features.boards.profile import RECORD, head_to_head, open_club_rating, profile
from bot.features.boards.record import record
from bot.features.boards.top import chips_are_off, top
from bot.features.boards.top_buttons import FIRST_FILLED
from bot.features.boards.wanted import CURRENT, IN_OPEN_CLUB, Wanted, first_filled
from bot.language.text import Text
from bot.language.words import Refused
from bot.ledger import wording
from bot.ledger.ledger import enrol, newcomer
from bot.ledger.periods import Period
from bot.ledger.store import chips, meetings, players
from bot.ledger.store.boards import Measure
from bot.ledger.store.chips import BANK, Cause, Transfer
from bot.ledger.store.players import Player
from bot.model import terms
from bot.model.people import PersonId
from bot.model.table import OPEN_CLUB
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.clock import DAY
from bot.store import communities
from bot.store.communities import Community
from bot.store.database import StoreUnavailable, Transaction
from bot.ui.buttons import unknown_button
from bot.ui.reply import Notice, PageReply, Reply
from engine.modes import Mode


class Standings:
    def __init__(self, services: Services) -> None:
        self._db, self._clock, self._config = services.db, services.clock, services.config
        self._features = services.features

    async def sweep(self, tx: Transaction, now: float) -> None:
        await meetings.erase_before(tx, terms.day_of(now))

    async def top_command(self, request: Request) -> Reply:
        given = request.options
        mode = Mode(str(given["mode"])) if "mode" in given else None
        by = Measure(str(given.get("by", Measure.WINS if mode else Measure.RATING)))
        if mode and by is not Measure.WINS:
            raise Refused("Only wins are counted by mode. Rank by wins, or leave the mode out.")
        period = Period(str(given.get("period", Period.ALL)))
        wanted = Wanted(by, period, mode, open_club=given.get("where") == IN_OPEN_CLUB)
        if "by" in given or mode:
            return await self._top(request, wanted)
        filled = await self._filled(request, wanted, any_period="period" not in given)
        if filled is None and not given and self._open_play(request):
            filled = await self._filled(request, Wanted(open_club=True))
        return await self._top(request, filled or wanted)

    async def top_button(self, request: Request) -> Reply:
        if request.word(0) == FIRST_FILLED:
            wanted = Wanted(open_club=request.word(1) == IN_OPEN_CLUB)
            return await self._top(request, await self._filled(request, wanted) or wanted)
        wanted = _pressed_board(request)
        if wanted.season >= (await self._community(request, wanted)).season:
            raise unknown_button()
        return await self._top(request, wanted)

    async def _filled(self, request: Request, wanted: Wanted, *, any_period: bool = True) -> Wanted | None:
        community = await self._community(request, wanted)
        return await first_filled(self._db, community, wanted, self._clock.now(), any_period=any_period)

    async def _community(self, request: Request, wanted: Wanted) -> Community:
        return await communities.by_id(self._db, OPEN_CLUB) if wanted.open_club else request.community

    def _open_play(self, request: Request) -> bool:
        return self._config.open_play and request.community.open_play

    async def _top(self, request: Request, wanted: Wanted) -> Reply:
        community, me = await self._community(request, wanted), await self._caller(request)
        if wanted.open_club:
            # That row keeps the name that they chose to show outside.
            me = await players.find(self._db, OPEN_CLUB, request.who) or newcomer(OPEN_CLUB, me.name)
        now, open_play = self._clock.now(), self._open_play(request)
        return PageReply(
            await top(self._db, request.public_w, community, me, wanted, now, open_play=open_play)
        )

    async def profile_command(self, request: Request) -> Reply:
        me = await self._caller(request)
        whose = PersonId(request.who.platform, str(request.options.get("player", request.who.id)))
        player = me if whose == request.who else await players.find(self._db, request.community.id, whose)
        if player is None:
            raise Refused("That person has not played here yet.")
        return await self._profile(request, player, me)

    async def profile_button(self, request: Request) -> Reply:
        """With no argument, the presser's own. Else a player, and perhaps their second page."""
        me = await self._caller(request)
        player = (
            await players.by_id(self._db, request.community.id, request.number(0))
            if request.arguments
            else me
        )
        if player is None:
            raise Refused("That profile is no longer here.")
        if request.arguments[1:] == (RECORD,):
            return PageReply(await record(self._db, request.public_w, player))
        return await self._profile(request, player, me)

    async def _profile(self, request: Request, player: Player, me: Player) -> Reply:
        db, w = self._db, request.public_w
        honours = " · ".join(await self._features.profile_notes(db, w, player))
        # Nobody else's profile tells of the open club: its figures would give their alias away.
        note = (
            await self._in_open_club(request) if player.id == me.id else await head_to_head(db, w, me, player)
        )
        held = await self._features.chips_held(db, player.id)
        return PageReply(await profile(db, w, request.community, player, (honours, note), held))

    async def _in_open_club(self, request: Request) -> Text:
        member = await players.find(self._db, OPEN_CLUB, request.who)
        if member is None:
            return ()
        club = await communities.by_id(self._db, OPEN_CLUB)
        return await open_club_rating(self._db, request.public_w, club, member)

    async def claim_chips(self, request: Request) -> Reply:
        if not request.community.chips:
            raise chips_are_off()
        now, community, person = self._clock.now(), request.community.id, request.caller.person
        today = terms.day_of(now)
        async with self._db.transaction() as tx:
            player = await enrol(tx, community, person.id, person.name, now)
            if player.claimed_day >= today:
                hours, minutes = divmod(-int((now - (player.claimed_day + 1) * DAY) // 60), 60)
                raise Refused(
                    "You have had today's chips. The next come in {hours} h {minutes} min, at midnight UTC.",
                    hours=hours,
                    minutes=minutes,
                )
            await players.save(tx, [player._replace(claimed_day=today)])
            await players.rename(tx, player.id, person.name)
            await chips.transfer(
                tx, now, [Transfer(community, BANK, player.id, terms.DAILY_CHIPS, Cause.DAILY)]
            )
        w = request.w
        held = w.number(player.chips + terms.DAILY_CHIPS)
        return Notice(
            w("🪙 +{chips}! You now have {held}.", chips=wording.chips(w, terms.DAILY_CHIPS), held=held)
        )

    async def _caller(self, request: Request) -> Player:
        """The caller's standing, under the name they go by now. Only looking stores nothing new."""
        person = request.caller.person
        player = await players.find(self._db, request.community.id, person.id)
        if player is None:
            return newcomer(request.community.id, person.name)
        if player.name != person.name:
            with suppress(StoreUnavailable):  # the new name can wait; the page need not
                async with self._db.transaction() as tx:
                    await players.rename(tx, player.id, person.name)
        return player._replace(name=person.name)


def _pressed_board(request: Request) -> Wanted:
    by, mode = request.choice(0, Measure), request.choice(2, Mode) if request.word(2) else None
    period = dict(enumerate(Period)).get(request.number(1))
    if period is None or (mode and by is not Measure.WINS):
        raise unknown_button()
    if request.number(3) != CURRENT and period is not Period.ALL:
        raise unknown_button()
    return Wanted(
        by, period, mode, request.number(3), request.number(4), request.arguments[6:] == (IN_OPEN_CLUB,)
    )
