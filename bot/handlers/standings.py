"""The commands and buttons of the standings."""

from contextlib import suppress

from bot.handlers.request import Handlers, Request
from bot.handlers.services import Services
from bot.language.words import Refused
from bot.runtime.clock import DAY
from bot.standings import terms, wording
from bot.standings.ledger import enrol, newcomer
from bot.standings.profile import profile
from bot.standings.top import CURRENT, Wanted, chips_are_off, first_board, top
from bot.store.database import StoreUnavailable
from bot.store.standings import chips, players
from bot.store.standings.boards import Measure
from bot.store.standings.chips import BANK, Cause, Transfer
from bot.store.standings.players import Player
from bot.ui.buttons import Verb, unknown_button
from bot.ui.reply import Notice, PageReply, Reply
from engine.modes import Mode


class Standings(Handlers):
    def __init__(self, services: Services) -> None:
        self._db, self._clock = services.db, services.clock
        self.commands = {
            "top": self._top_command,
            "profile": self._profile,
            "daily": self._daily,
        }
        self.buttons = {
            Verb.TOP: lambda request: self._top(request, _pressed_board(request)),
            Verb.PROFILE: self._profile,
        }

    async def _top_command(self, request: Request) -> Reply:
        if request.options:
            return await self._top(request, _typed_board(request))
        return await self._top(request, await first_board(self._db, request.community, self._clock.now()))

    async def _top(self, request: Request, wanted: Wanted) -> Reply:
        me = await self._caller(request)
        return PageReply(
            await top(self._db, request.public_w, request.community, me, wanted, self._clock.now())
        )

    async def _profile(self, request: Request) -> Reply:
        return PageReply(
            await profile(self._db, request.public_w, request.community, await self._caller(request))
        )

    async def _daily(self, request: Request) -> Reply:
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


def _typed_board(request: Request) -> Wanted:
    mode = Mode(str(request.options["mode"])) if "mode" in request.options else None
    by = Measure(str(request.options.get("by", Measure.WINS if mode else Measure.RATING)))
    if mode and by is not Measure.WINS:
        raise Refused("Only wins are counted by mode. Rank by wins, or leave the mode out.")
    return Wanted(by, request.options.get("period") == "month", mode)


def _pressed_board(request: Request) -> Wanted:
    by, mode = request.choice(0, Measure), request.choice(2, Mode) if request.word(2) else None
    wanted = Wanted(by, bool(request.number(1)), mode, request.number(3), request.number(4))
    archived = wanted.season != CURRENT
    if (mode and by is not Measure.WINS) or (archived and wanted.this_month):
        raise unknown_button()
    if archived and wanted.season >= request.community.season:
        raise unknown_button()
    return wanted
