"""The commands and buttons of the standings."""

from contextlib import suppress

from bot.ask import Ask, Handler
from bot.buttons import Verb
from bot.clock import Clock
from bot.screen import Reply
from bot.standings import terms, wording
from bot.standings.forget import Erase, Forget
from bot.standings.ledger import enrol, newcomer
from bot.standings.profile import profile
from bot.standings.settings import Settings
from bot.standings.top import Wanted, chips_are_off, first_board, top
from bot.store.database import Database, StoreUnavailable
from bot.store.standings import chips, players
from bot.store.standings.chips import BANK, Reason, Transfer
from bot.store.standings.players import Player
from bot.words import Languages, Refused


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
            Verb.TOP: lambda ask: self._top(ask, Wanted.from_button(ask)),
            Verb.PROFILE: self._profile,
            Verb.SETTINGS: settings.press,
            Verb.FORGET: forget.press,
        }

    async def _top_command(self, ask: Ask) -> Reply:
        if ask.options:
            return await self._top(ask, Wanted.from_command(ask))
        return await self._top(ask, await first_board(self._db, ask.community, self._clock.now()))

    async def _top(self, ask: Ask, wanted: Wanted) -> Reply:
        me = await self._caller(ask)
        return Reply(page=await top(self._db, ask.public_w, ask.community, me, wanted, self._clock.now()))

    async def _profile(self, ask: Ask) -> Reply:
        return Reply(page=await profile(self._db, ask.public_w, ask.community, await self._caller(ask)))

    async def _daily(self, ask: Ask) -> Reply:
        if not ask.community.chips:
            raise chips_are_off()
        now, community, person = self._clock.now(), ask.community.id, ask.caller.person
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
        w = ask.w
        held = w.number(player.chips + terms.DAILY_CHIPS)
        return Reply(
            w("🪙 +{chips}! You now have {held}.", chips=wording.chips(w, terms.DAILY_CHIPS), held=held)
        )

    async def _caller(self, ask: Ask) -> Player:
        """The caller's standing, under the name they go by now. Only looking stores nothing new."""
        person = ask.caller.person
        player = await players.find(self._db, ask.community.id, person.id)
        if player is None:
            return newcomer(ask.community.id, person.name)
        if player.name != person.name:
            with suppress(StoreUnavailable):  # the new name can wait; the page need not
                async with self._db.transaction() as tx:
                    await players.rename(tx, player.id, person.name)
        return player._replace(name=person.name)
