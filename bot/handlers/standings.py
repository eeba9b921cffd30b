"""The commands and buttons of the standings."""

from contextlib import suppress

from bot.handlers.forget import Erase, Forget
from bot.handlers.request import Handler, Request
from bot.handlers.settings import Settings
from bot.language.words import Languages, Refused
from bot.runtime.clock import Clock
from bot.standings import terms, wording
from bot.standings.ledger import enrol, newcomer
from bot.standings.profile import profile
from bot.standings.top import Wanted, chips_are_off, first_board, top
from bot.store.database import Database, StoreUnavailable
from bot.store.standings import chips, players
from bot.store.standings.chips import BANK, Reason, Transfer
from bot.store.standings.players import Player
from bot.ui.buttons import Verb
from bot.ui.screen import Reply


class Standings:
    def __init__(self, db: Database, clock: Clock, languages: Languages, erase: Erase) -> None:
        """`erase(platform, person)` takes a person out of their tables and calls `Ledger.forget`."""
        self._db, self._clock = db, clock
        settings, forget = Settings(db, clock), Forget(clock, erase)
        self.commands: dict[str, Handler] = {
            "top": self._top_command,
            "profile": self._profile,
            "daily": self._daily,
            "settings": settings.command,
            "forget": forget.command,
        }
        self.buttons: dict[Verb, Handler] = {
            Verb.TOP: lambda request: self._top(request, Wanted.from_button(request)),
            Verb.PROFILE: self._profile,
            Verb.SETTINGS: settings.press,
            Verb.FORGET: forget.press,
        }

    async def _top_command(self, request: Request) -> Reply:
        if request.options:
            return await self._top(request, Wanted.from_command(request))
        return await self._top(request, await first_board(self._db, request.community, self._clock.now()))

    async def _top(self, request: Request, wanted: Wanted) -> Reply:
        me = await self._caller(request)
        return Reply(
            page=await top(self._db, request.public_w, request.community, me, wanted, self._clock.now())
        )

    async def _profile(self, request: Request) -> Reply:
        return Reply(
            page=await profile(self._db, request.public_w, request.community, await self._caller(request))
        )

    async def _daily(self, request: Request) -> Reply:
        if not request.community.chips:
            raise chips_are_off()
        now, community, person = self._clock.now(), request.community.id, request.caller.person
        today = terms.day_of(now)
        async with self._db.transaction() as tx:
            player = await enrol(tx, community, person.id, person.name, now)
            if player.claimed_day >= today:
                hours, minutes = divmod(-int((now - (player.claimed_day + 1) * terms.DAY) // 60), 60)
                raise Refused(
                    "You have had today's chips. The next come in {hours} h {minutes} min, at midnight UTC.",
                    hours=hours,
                    minutes=minutes,
                )
            await players.save(tx, [player._replace(claimed_day=today)])
            await players.rename(tx, player.id, person.name)
            await chips.transfer(
                tx, now, [Transfer(community, BANK, player.id, terms.DAILY_CHIPS, Reason.DAILY)]
            )
        w = request.w
        held = w.number(player.chips + terms.DAILY_CHIPS)
        return Reply(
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
