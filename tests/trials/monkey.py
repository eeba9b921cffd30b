"""People who press anything, type anything, wander off and come back, while the bot is restarted."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from bot.club import COMMANDS
from bot.features.account.verbs import AccountVerb
from bot.ledger.ledger import enrol
from bot.ledger.store import players
from bot.model.rooms import Room
from bot.routing.commands import Free
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.tables.waiting import awaited
from bot.ui.buttons import PREFIX, Verb, button_id, parse_button
from tests.rigs import audit
from tests.rigs.play import calls_on, playable
from tests.rigs.verbs import VERBS
from tests.rigs.watching import stored, who
from tests.trials.leaks import Secrets

PEOPLE = (("Ana", "en"), ("<3 & _x_", "es"), ("@everyone `*", "fr"), ("Dani", "en"), ("Moderator", "en"))
# A day on the fake clock is many commits, and waiting for a disk would be most of the trial.
_IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None

someone = st.integers(0, len(PEOPLE) - 1)
pick = st.integers(0, 60)


def _options(command):
    choices = {
        o.name: [value for value, _ in o.choices] or (["ABCD-EFGH", "?"] if o.free else [True, False])
        for o in COMMANDS[command].options
        if o.free is not Free.PERSON
    }
    return st.fixed_dictionaries({}, optional={name: st.sampled_from(c) for name, c in choices.items()})


commands = st.sampled_from(list(COMMANDS)).flatmap(lambda name: st.tuples(st.just(name), _options(name)))
tables = st.fixed_dictionaries(
    {
        "mode": st.sampled_from(["habanero", "classic", "cabron", "cabrero"]),
        "hands": st.sampled_from([1, 2]),
        "pace": st.sampled_from(["normal", "quick", "slow"]),
        "room": st.sampled_from(["passport", "tourist"]),
    }
)


def _nth(things, n):
    """Counting back from the newest, and round again."""
    return things[-1 - n % len(things)] if things else None


def _of(seen, verb):
    return [b for b in seen.buttons if b.id.startswith(f"{PREFIX}{verb}:")]


def _moves(table):
    return [part for hand in table.match.hands for part in (hand.deal, *hand.moves)] if table.match else []


class Monkey(RuleBasedStateMachine):
    def __init__(self, open_stage, errors, tally, *, harsh=False):
        """`tally` counts what was reached."""
        super().__init__()
        self._harsh = harsh
        self._open_stage, self._errors, self._tally = open_stage, errors, tally
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self.stage, self.sound = None, False
        self.live, self.kept, self.notices = [], {}, []
        self.barred = self.ever_barred = self.gone = False
        self.restarts = 0

    def do(self, deed):
        self.sound = False
        self._runner.run(self._checked(deed))
        self.sound = True

    async def _checked(self, deed):
        await deed
        await self._look()

    async def _look(self):
        assert not (errors := self._errors.take()), errors[0]
        live = [n for n, ending in audit.endings(self.stage.database).items() if ending is None]
        self.live = [await stored(self.stage, n) for n in live]
        if not self.gone:
            await self._secrets.check(self.live, self.notices)
            self.kept |= {(seen, p.id if seen.private else None): p for p in self.people for seen in p.sees()}
        self.notices = []

    async def _press(self, person, pressed, on):
        self.notices.append((person, pressed, await person.forge(pressed, on)))

    async def _press_one(self, person, seen, n):
        if seen and seen.buttons:
            await self._press(person, _nth(seen.buttons, n).id, seen)

    def _newest(self, person, verb, table=None):
        found = ((b.id, seen) for seen in reversed(person.sees()) for b in _of(seen, verb))
        return next((f for f in found if table is None or f[0] == button_id(verb, table)), None)

    @initialize(
        seed=st.integers(0, 999), pause=st.sampled_from([0, 1.2]), options=tables, guests=st.integers(0, 3)
    )
    def arrive(self, seed, pause, options, guests):
        async def deed():
            folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(dir=_IN_MEMORY)))
            opening = self._open_stage(folder, seed, computer_pause=pause, onlookers_wait=8 * (seed % 4 != 3))
            stage = self.stage = await self._stack.enter_async_context(opening)
            self.people = [
                self._person(n, name, language=said, moderator=name == "Moderator")
                for n, (name, said) in enumerate(PEOPLE)
            ]
            self._secrets = Secrets(stage, self.people)
            await self.people[0].command("daily")
            async with stage.club.db.transaction() as tx:  # regulars, so that there are stakes to lose
                for person in self.people[:4]:
                    player = await enrol(tx, 1, who(stage, person), person.name, stage.clock.now())
                    await players.save(tx, [player._replace(points=100)])
            await self._gather(0, options, guests)
            await self._look()
            if self.live:
                await self._play_on(self.live[0].id, 3, seed)

        self.do(deed())

    def _person(self, number, name, **traits):
        return self.stage.person(name, **traits)

    def _chats(self):
        """The stages whose chat has public messages."""
        return [self.stage]

    # What people do

    @precondition(lambda self: not self.gone)
    @rule(host=someone, options=tables, guests=st.integers(0, 3))
    def gather(self, host, options, guests):
        self.do(self._gather(host, options, guests))

    async def _gather(self, host, options, guests):
        people = self.people[host:] + self.people[:host]
        await people[0].command("play", **options)
        for guest in people[1 : 4 if options["room"] != Room.PASSPORT else 1 + guests]:
            if found := self._newest(guest, Verb.JOIN):
                await self._press(guest, *found)
        if found := self._newest(people[0], Verb.START):
            await self._press(people[0], *found)

    @precondition(lambda self: not self.gone and self.live)
    @rule(which=pick, moves=st.sampled_from([1, 3, 12, 45]), choice=pick)
    def play_on(self, which, moves, choice):
        self.do(self._play_on(_nth(self.live, which).id, moves, choice))

    async def _play_on(self, number, moves, choice):
        """Whatever has gone before, the player in turn can get their cards and play."""
        for move in range(moves):
            table = next((table for table in self.live if table.id == number), None)
            if table is None or table.match is None or self.barred:
                return
            if person := next((p for p in self.people if who(self.stage, p) == awaited(table)), None):
                await self._move(person, table, choice + move)
            else:
                await self.stage.advance(1.2 if table.turn is not None else 20)
            await self._look()

    async def _move(self, person, table, choice):
        def current():
            step = f"{PREFIX}{Verb.PLAY}:{table.id}:{table.seat_of(who(self.stage, person))}:{table.step}:"
            return next(
                (s for s in person.sees() if any(b.id.startswith(step) for b in playable(s) + calls_on(s))),
                None,
            )

        if not current():
            found = self._newest(person, Verb.HAND, table.id)
            await (self._press(person, *found) if found else person.command("hand"))
        if not current() and (listed := self._newest(person, Verb.HAND, table.id)):  # among several tables
            await self._press(person, *listed)
        hand = current()
        assert hand, f"{person.name} can't get their cards: {person.sees()}"
        await self._press(person, _nth(playable(hand) + calls_on(hand), choice).id, hand)
        if (hand := current()) and (anyway := _of(hand, Verb.PLAY_ANYWAY)):
            await self._press(person, anyway[0].id, hand)
        after = await stored(self.stage, table.id)
        assert after.step > table.step, f"{person.name} can't play: {self.notices}"
        self._tally["moves"] += 1

    @precondition(lambda self: not self.gone)
    @rule(who=someone, command=commands)
    def type_a_command(self, who, command):
        name, options = command
        self.do(self.people[who].command(name, **options))

    @precondition(lambda self: not self.gone)
    @rule(who=someone, taps=st.lists(st.tuples(st.integers(0, 3), pick), min_size=1, max_size=5))
    def press_what_is_in_sight(self, who, taps):
        async def deed(person):
            for message, button in taps:
                await self._press_one(person, _nth([s for s in person.sees() if s.buttons], message), button)
                await self._look()

        self.do(deed(self.people[who]))

    @precondition(lambda self: not self.gone and self.kept)
    @rule(who=someone, message=st.integers(0, 300), button=pick)
    def press_an_old_button(self, who, message, button):
        (seen, _), owner = _nth(list(self.kept.items()), message)
        self.do(self._press_one(self._could_press(seen, owner, self.people[who]), seen, button))

    def _could_press(self, seen, reader, another):
        return reader if seen.private else another

    @precondition(lambda self: not self.gone and self.kept)
    @rule(who=someone, message=pick, button=pick, verb=st.none() | st.sampled_from(list(VERBS.values())))
    def send_a_button_that_is_not_there(self, who, message, button, verb):
        """Another's, or one whose arguments were made for another verb."""
        person, (seen, _) = self.people[who], _nth(list(self.kept), message)
        if seen.buttons and (on := _nth([s for s in person.sees() if s.buttons], message)):
            was, arguments = parse_button(_nth(seen.buttons, button).id) or (Verb.HAND, ())
            self.do(self._press(person, button_id(verb or VERBS[was], *arguments), on))

    @precondition(lambda self: not self.gone)
    @rule(taps=st.lists(st.tuples(someone, st.integers(0, 2), pick), min_size=1, max_size=3))
    def tap_twice_and_all_at_once(self, taps):
        async def deed():
            aimed = [(self.people[who], _nth(self.people[who].sees(), m), b) for who, m, b in taps]
            await asyncio.gather(*(self._press_one(*aim) for aim in aimed * 2))

        self.do(deed())

    @precondition(lambda self: not self.gone)
    @rule(who=someone, how=st.sampled_from(["leave", "end", "hand", "forget"]))
    def leave_or_return(self, who, how):
        async def deed(person):
            await person.command(how)
            if how == "forget" and (found := self._newest(person, AccountVerb.FORGET)):
                await self._press(person, *found)

        self.do(deed(self.people[who]))

    # What happens to them

    @rule(seconds=st.sampled_from([1, 16, 31, 91, 200, 16 * MINUTE, DAY + 1]))
    def wait(self, seconds):
        if self.live:
            self.do(self.stage.advance(seconds))

    @precondition(lambda self: self.live and self.restarts < 3)
    @rule(downtime=st.sampled_from([0, 100, 2 * DAY]))
    def restart(self, downtime):
        async def deed():
            self.restarts += 1
            await self.stage.restart(downtime)
            after = [await stored(self.stage, table.id) for table in self.live]
            for was, now in zip(self.live, after, strict=True):
                # On a harsh stage a start takes seconds, in which a move may fall due.
                went_on = (
                    self._harsh and now.step > was.step and _moves(now)[: len(_moves(was))] == _moves(was)
                )
                assert now.match == was.match or went_on, "a restart changed a match"

        self.do(deed())

    @precondition(lambda self: not self.gone)
    @rule(
        what=st.sampled_from(["dismiss", "chatter", "delete", "bar"] * 4 + ["delete_channel", "kick"]), n=pick
    )
    def mishap(self, what, n):
        chat = _nth(self._chats(), n)
        if what == "dismiss":
            _nth(self.people, n).dismiss()
        elif what == "chatter":
            self.do(chat.chatter(13))
        elif what == "bar":
            self.barred = self.ever_barred = True
            self.do(chat.bar(True))
        elif what != "delete":
            self.gone = True
            self.do(getattr(chat, what)())
        elif message := _nth(chat.public(), n):
            self.do(chat.delete(message))

    @precondition(lambda self: self.barred and not self.gone)
    @rule()
    def give_the_permission_back(self):
        self.barred = False
        for chat in self._chats():
            self.do(chat.bar(False))

    # The end

    def teardown(self):
        try:
            if self.sound:
                self.do(self._go_home())
        finally:
            self._runner.run(self._stack.aclose())
            self._runner.close()
            errors = self._errors.take()
        assert not errors, errors[0]

    async def _go_home(self):
        for seconds in (30 * MINUTE, 2 * HOUR, *[DAY] * 14):
            await self.stage.advance(seconds)
            await self._look()
            if not self.live:
                break
        assert not self.live, f"time alone does not end {self.live}"
        assert not audit.faults_in(self.stage.database)
        self._tally.update(audit.endings(self.stage.database).values())
        if not self.gone and not self.ever_barred:  # a bot that may not write can't tidy up either
            standing = [seen for chat in self._chats() for seen in chat.public()]
            left = [seen for seen in standing if _of(seen, Verb.JOIN) or _of(seen, Verb.HAND)]
            left = [seen for seen in left if not seen.button("See the result")]  # that call stays true
            assert not left, f"a nudge, or a table that looks live, is left: {left}"
