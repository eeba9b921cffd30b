"""People who play match after match against the real process, knowing only what their screens show."""

import asyncio
import time
from collections.abc import Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from bot.ui.buttons import PREFIX, Verb, parse_button
from tests.rigs.play import calls_on, cards_on, playable

_LOOKS, _LOOK_SECONDS = 40, 0.05


class Habits(NamedTuple):
    think: Callable[[], float]  # seconds from one move at a table to the next
    patience: float  # with nothing new on screen for this long, people tap again
    double_taps: float = 0  # their share of the moves


@dataclass(slots=True)
class Press:
    verb: str
    arguments: tuple[str, ...]
    person: str
    tap: Any
    platform: str = ""
    next_screen: float | None = None  # when the person who plays next was sent their cards
    own_screen: float | None = None  # when the one who pressed was sent the outcome


class _Hand(NamedTuple):
    step: int
    seen: Any
    has_a_choice: bool


def verbs_on(seen):
    """The arguments of each verb's first button."""
    firsts = {button.id.removeprefix(PREFIX).partition(":")[0]: button for button in reversed(seen.buttons)}
    return dict(filter(None, (parse_button(button.id) for button in firsts.values())))


class Party:
    """People who play together, one table at a time: those of one chat, and any guests from another."""

    def __init__(self, seating, habits, rng):
        self.people, self.chat, self.venue = seating.people, seating.chat, seating.chat.venue
        self._rng = rng
        self.presses = []
        self.lags = {chat: [] for chat in seating.chats}  # seconds from a move to its public table's drawing
        self.undrawn_since = {}  # by chat
        self._chat_of = seating.chat_of
        self.steps, self.stalls = 0, []
        self.rematches = True
        self.settled_in = False  # everyone has had their cards, or a match has ended
        self._table, self._step = seating.table.id, seating.table.step
        self._boards, self._hands = {}, {}
        self._pressed, self._unseen = set(), []
        self._rematch_asked, self._tried_at = False, None
        self._news = asyncio.Event()
        self.take_up(habits)
        for chat in seating.chats:
            chat.watchers.append(partial(self._see, chat))

    @property
    def _board(self):
        return self._boards.get(self.chat)

    @property
    def over(self):
        return bool(self._board and self._board.button("Rematch")) and not self._rematch_asked

    def take_up(self, habits):
        self.habits = habits
        self._next_move = time.monotonic() + self._rng.random() * habits.think()
        self._news.set()

    async def play(self):
        retries = 0
        while True:
            connected = await self._finds_the_bot()
            self._news.clear()
            if connected:
                for person, button, on in self._errands():
                    self._press(person, button, on)
                if self._turn() and (wait := self._next_move - time.monotonic()) > 0:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(wait):
                            await self._news.wait()
                    continue
                if turn := self._turn():
                    self._move(*turn)
            patience = self.habits.patience * 2**retries  # or a slow bot would be buried under repeats
            try:
                async with asyncio.timeout(patience):
                    await self._news.wait()
                retries = 0
            except TimeoutError:
                if not self.over:
                    self.stalls.append(f"nothing new for {patience} s at {self.on_screen()}")
                retries += 1
                self.try_again()

    async def _finds_the_bot(self):
        """Whether it is connected, or is within a moment: between two long polls it seems to be gone."""
        for _ in range(_LOOKS):
            if all(chat.venue.connected for chat in self.lags):
                return True
            await asyncio.sleep(_LOOK_SECONDS)
        return False

    def try_again(self):
        """Whoever has a card to play taps it again. If none has, or that didn't help, all ask for a hand."""
        self._news.set()
        self._pressed.clear()
        if not self._turn() or self._tried_at == self.steps:
            self._hands.clear()
        self._tried_at = self.steps

    def ask_again(self):
        """Whoever still lacks a hand taps for it again, as a press that came too late is never answered."""
        self._pressed = {
            (who, pressed) for who, pressed in self._pressed if who is None or who in self._hands
        }
        self._news.set()

    def come_back(self):
        """After a restart, which Telegram's hands outlive and Discord's don't."""
        for person in self.people:
            if self._chat_of(person).venue.platform == "discord":
                self._hands.pop(person.id, None)
        self._pressed.clear()
        self._news.set()

    def on_screen(self):
        """Enough to tell what a stalled table was waiting for."""
        hands = {reader: (hand.step, len(cards_on(hand.seen))) for reader, hand in self._hands.items()}
        presses = [(p.person, p.verb, *p.arguments, p.tap.notice) for p in self.presses[-4:]]
        return (
            f"{self.venue.platform} table {self._table}, step {self._step}; "
            f"public: {self._board and self._board.text!r}; "
            f"hands' steps and cards: {hands}; pressed: {presses}"
        )

    def _see(self, chat, seen, reader):
        verbs, now = verbs_on(seen), time.monotonic()
        if reader is None:
            about = next(
                (verbs[v] for v in (Verb.JOIN, Verb.HAND, Verb.NEXT_HAND, Verb.REMATCH) if v in verbs), None
            )
            if about and seen.picture and self._follow(int(about[0])):
                self._boards[chat] = seen
                if chat in self.undrawn_since:
                    self.lags[chat].append(now - self.undrawn_since.pop(chat))
                self._news.set()
        elif Verb.PLAY in verbs and self._follow(int(verbs[Verb.PLAY][0])):
            step = int(verbs[Verb.PLAY][2])
            self.steps, self._step = self.steps + max(0, step - self._step), max(step, self._step)
            hand = self._hands[reader] = _Hand(step, seen, _has_a_choice(seen))
            self._time_screens(reader, step, hand.has_a_choice, now)
            self._news.set()
        self.settled_in = self.settled_in or len(self._hands) == len(self.people) or self.over

    def _follow(self, table):
        if table > self._table:
            self._table, self._step, self._hands, self._boards = table, 1, {}, {}
            self._pressed, self._unseen, self._rematch_asked = set(), [], False
        return table == self._table

    def _time_screens(self, reader, step, in_turn, now):
        for press in self._unseen:
            pressed_at = int(press.arguments[2])
            if step > pressed_at and reader == press.person:
                press.own_screen = press.own_screen or now
            if step == pressed_at + 1 and in_turn:
                press.next_screen = press.next_screen or now

    def _errands(self):
        """Everything but moves."""
        for person in self.people:
            board = self._boards.get(self._chat_of(person))
            if (
                board
                and (button := self._errand(person, board))
                and (person.id, button.id) not in self._pressed
            ):
                yield person, button, board

    def _errand(self, person, board):
        leads = person is self.people[0]
        if button := board.button("Rematch"):
            self._rematch_asked |= self.rematches and leads
            return leads and self._rematch_asked and button
        if button := board.button("Join"):
            return not leads and f"👤 {person.name}" not in board.text + board.alt and button
        if button := board.button("Next hand"):
            return leads and button
        # Joining opens a hand by itself.
        return person.id not in self._hands and not self._has_joined(person) and board.button("My hand")

    def _has_joined(self, person):
        return any(who == person.id and ":join:" in pressed for who, pressed in self._pressed)

    def _turn(self):
        for person in self.people:
            hand = self._hands.get(person.id)
            if hand and hand.step == self._step and hand.has_a_choice:
                return None if hand.step in self._pressed_steps() else (person, hand.seen)
        return None

    def _pressed_steps(self):
        return [pressed for who, pressed in self._pressed if who is None]

    def _move(self, person, hand):
        button = self._rng.choice(calls_on(hand) or playable(hand))
        self._pressed.add((None, self._step))
        self.undrawn_since = dict.fromkeys(self.lags, time.monotonic()) | self.undrawn_since
        self._unseen = [*self._unseen[-7:], self._press(person, button, hand)]
        if self._rng.random() < self.habits.double_taps:
            self._press(person, button, hand)
        self._next_move = time.monotonic() + self.habits.think()

    def _press(self, person, button, on):
        self._pressed.add((person.id, button.id))
        venue = self._chat_of(person).venue
        press = Press(*parse_button(button.id), person.id, venue.tap(person, button.id, on), venue.platform)
        self.presses.append(press)
        return press


def _has_a_choice(hand):
    """The last card plays itself."""
    return bool(playable(hand)) and len(cards_on(hand)) > 1


@asynccontextmanager
async def playing(seatings, habits, rng, kind=Party):
    parties = [kind(seating, habits, rng) for seating in seatings]
    tasks = [asyncio.create_task(party.play()) for party in parties]
    try:
        yield parties
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task
