"""Remembers what people were shown and what they pressed, and holds a database to it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bot.language.words import Words
from bot.model.names import card_name
from bot.ui.buttons import Verb
from engine.actions import parse_action
from engine.cards import DECK, Card
from engine.hand import apply
from engine.record import replay
from engine.state import Hand
from tests.rigs import audit
from tests.rigs.crowd import Press, verbs_on
from tests.rigs.stage import Seen

Records = list[dict[str, Any]]

_CARDS = {card_name(Words("en"), card): card for card in DECK}
_CARD = re.compile("|".join(rf"\b{name}" for name in _CARDS))


class Position(NamedTuple):
    """As a picture's words give it."""

    trick_number: int
    trick: tuple[Card, ...]
    last_trick: tuple[Card, ...]
    held: frozenset[Card]  # empty in public


def _cards_after(label: str, words: str) -> tuple[Card, ...]:
    line = next((line for line in words.splitlines() if line.startswith(label)), "")
    return tuple(_CARDS[name] for name in _CARD.findall(line))


def _position(hand: Hand, seat: int | None) -> Position:
    held = frozenset(() if seat is None else hand.held[seat])
    return Position(len(hand.tricks) + 1, hand.trick, hand.tricks[-1].cards if hand.tricks else (), held)


def _steps(records: Records) -> Iterator[tuple[Hand, str | None]]:
    """Each position of a match, from step 1, and the action that was taken in it."""
    for record in records:
        hand = replay(record | {"actions": []})
        for word in record["actions"]:
            yield hand, word
            after = apply(hand, parse_action(word, hand.trumps))
            assert isinstance(after, Hand)
            hand = after
        yield hand, None


def _story(records: Records) -> list[object]:
    return [part for record in records for part in (record["hands"], *record["actions"])]


class Witness:
    def __init__(self, database: Path) -> None:
        self.screens = self.confirmations = 0
        self._stored = audit.records(database)
        self._seeded = {table: len(_story(records)) for table, records in self._stored.items()}
        self._hands: set[tuple[int, int, int, Position]] = set()  # table, seat, step
        self._boards: set[tuple[int, Position]] = set()
        self._results: set[int] = set()
        self._asked: set[tuple[int, int, str]] = set()  # table, step, action
        self._unconfirmed: list[Press] = []

    def see(self, seen: Seen, reader: str | None) -> None:
        verbs = verbs_on(seen)
        if Verb.REMATCH in verbs:
            self._results.add(int(verbs[Verb.REMATCH][0]))
        elif trick := re.search(r"trick (\d+) of", seen.alt):
            on_table, before, held = (
                _cards_after(x, seen.alt) for x in ("On the", "Last trick", "Your cards")
            )
            position = Position(int(trick[1]), on_table, before, frozenset(held))
            if reader is None:
                self._boards.add((int(verbs[Verb.HAND][0]), position))
            else:
                table, seat, step = map(int, verbs[Verb.PLAY][:3])
                self._hands.add((table, seat, step, position))
        else:
            return
        self.screens += 1

    def hear(self, presses: Iterable[Press]) -> None:
        for press in presses:
            if press.verb == Verb.PLAY:
                self._asked.add(_move_of(press))
                self._unconfirmed.append(press)

    def faults_in(self, database: Path) -> list[str]:
        """Call with the bot dead. What was seen before the last call is covered by what was stored then."""
        if faults := audit.faults_in(database):
            return faults
        stored, endings = audit.records(database), audit.endings(database)
        people = set(audit.rows(database, "SELECT table_id, number FROM seats WHERE person IS NOT NULL"))
        for table, records in self._stored.items():
            if _story(stored.get(table, []))[: len(_story(records))] != _story(records):
                faults.append(f"table {table}: moves that were stored are gone")
        confirmed = [
            _move_of(p) for p in self._unconfirmed if p.tap.notice.startswith(("You play ", "You sing "))
        ]
        in_question = {seen[0] for seen in (*self._hands, *self._boards, *confirmed)}
        in_question |= {table for table, records in stored.items() if records != self._stored.get(table)}
        steps = {table: dict(enumerate(_steps(stored.get(table, [])), 1)) for table in in_question}
        for table, seat, step, position in self._hands:
            if step not in steps[table] or _position(steps[table][step][0], seat) != position:
                faults.append(f"table {table}: seat {seat} was shown a step {step} that is not stored")
        for table, position in self._boards:
            if position not in (_position(hand, None) for hand, _ in steps[table].values()):
                faults.append(f"table {table}: everyone was shown a position that is not stored")
        for table, step, action in confirmed:
            if steps[table].get(step, (None, None))[1] != action:
                faults.append(f"table {table}: the move of step {step} was confirmed, and is not stored")
        faults += [
            f"table {n}: its result was shown, and is not stored" for n in self._results if not endings.get(n)
        ]
        for table, taken in steps.items():
            for step, (hand, action) in taken.items():
                if action is None or hand.turn is None or step < self._seeded.get(table, 0):
                    continue
                chosen = (table, hand.turn) in people and len(hand.held[hand.turn]) > 1
                if chosen and (table, step, action) not in self._asked:
                    faults.append(f"table {table}: nobody pressed for the move of step {step}")
        self.confirmations += len(confirmed)
        self._stored, self._hands, self._boards = stored, set(), set()
        self._unconfirmed = [press for press in self._unconfirmed if not press.tap.acknowledged]
        return faults


def _move_of(press: Press) -> tuple[int, int, str]:
    table, _, step, action = press.arguments
    return int(table), int(step), action
