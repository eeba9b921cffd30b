"""The monkey with a moderator who plays for chips, and uses every power that they have over the match."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from bot.ledger.ledger import enrol
from bot.ledger.store import players
from bot.model.people import Blame
from bot.runtime.clock import HOUR
from bot.ui.buttons import Verb, button_id
from tests.rigs import audit
from tests.rigs.stage import Seen
from tests.rigs.watching import stored, who
from tests.trials.monkey import Monkey, pick, tables

MODERATOR = 4
ACTS = ("end", "kick", "delete_channel", "bar", "chips off", "leave")
_A_PAGE = Seen("0", "", private=False)


class PowerMonkey(Monkey):
    @precondition(lambda self: not self.gone and not self.barred)
    @rule(options=tables, moves=st.integers(0, 12), act=st.sampled_from(ACTS), choice=pick)
    def play_for_chips_and_use_power(self, options, moves, act, choice):
        self.do(self._use_power(options | {"room": "tourist", "pace": "normal"}, moves, act, choice))

    async def _use_power(self, options, moves, act, choice):
        stage, moderator = self.stage, self.people[MODERATOR]
        for person in self.people:
            async with stage.club.db.transaction() as tx:
                player = await enrol(tx, 1, who(stage, person), person.name, stage.clock.now())
                await players.save(tx, [player._replace(points=max(100, player.points))])
        for table in self.live:  # so that everyone is free to sit down
            for person in self.people:
                await person.forge(button_id(Verb.QUIT, table.id, "sure"), _A_PAGE)
        await self._gather(MODERATOR, options, 3)
        await self._look()
        staked = "SELECT table_id FROM stakes JOIN players p ON p.id = player WHERE person = ?"
        for (number,) in audit.rows(stage.database, staked, str(who(stage, moderator))):
            await self._play_on(number, moves, choice)
            if not (await stored(stage, number)).ending:
                await self._act(moderator, number, act)
                self._assert_no_richer(moderator, number, act)

    async def _act(self, moderator, table, act):
        stage = self.stage
        stage.blames[moderator.id] = Blame.CAUSED
        if act == "bar":
            self.barred = self.ever_barred = True
            await stage.bar(True)
            await stage.advance(2 * HOUR)
        elif act in ("kick", "delete_channel"):
            self.gone = True
            await getattr(stage, act)()
        elif act == "leave":
            await moderator.forge(button_id(Verb.QUIT, table, "sure"), _A_PAGE)
        else:
            if act == "chips off":
                await moderator.forge("t1:set:1:chips:off", _A_PAGE)
                assert audit.rows(stage.database, "SELECT chips FROM communities WHERE id = 1") == [(0,)]
            await moderator.forge(button_id(Verb.END, table, "sure"), _A_PAGE)
            await moderator.forge("t1:set:1:chips:on", _A_PAGE)

    def _assert_no_richer(self, moderator, table, act):
        paid = (
            "SELECT reason FROM transfers JOIN players p ON p.id = target WHERE table_id = ? AND person = ?"
        )
        got = audit.rows(self.stage.database, paid, table, str(who(self.stage, moderator)))
        assert not got, f"the moderator is richer by {act}: {got}"
        self._tally[f"power: {act}"] += 1
