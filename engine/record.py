"""The hand record: a deal and its actions as one JSON object."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from engine.actions import parse_action
from engine.cards import Card, parse_card
from engine.hand import apply
from engine.modes import Mode
from engine.refusals import Refusal
from engine.state import Deal, Hand


class RecordError(ValueError):
    """A record that can't be replayed. The message names the key or the action at fault."""


def to_record(hand: Hand) -> dict[str, Any]:
    deal = hand.deal
    return {
        "mode": deal.mode.value,
        "tute": deal.tute,
        "leader": deal.leader,
        "turned": str(deal.turned),
        "hands": [[str(card) for card in cards] for cards in deal.hands],
        "stock": [str(card) for card in deal.stock],
        "actions": [str(move.action) for move in hand.moves],
    }


def replay(record: object) -> Hand:
    """The position after a record's actions. Keys that are not known are ignored."""
    if not isinstance(record, Mapping):
        raise RecordError("a record must be a JSON object")
    hand = Hand.start(_deal(record))
    for number, word in enumerate(_value(record, "actions", list), start=1):
        if not isinstance(word, str):
            raise RecordError(f"actions: action {number} ({word!r:.20}) must be text in quotes")
        try:
            action = parse_action(word, hand.trumps)
        except ValueError as error:
            raise RecordError(f"actions: action {number}: {error}") from None
        after = apply(hand, action)
        if isinstance(after, Refusal):
            raise RecordError(f"actions: action {number} ({action}) is not legal: {after.reason.value}")
        hand = after
    return hand


def _deal(record: Mapping[str, object]) -> Deal:
    try:
        mode = Mode(_value(record, "mode", str).strip().lower())
    except RecordError:
        raise
    except ValueError:
        raise RecordError(f"mode: must be one of {', '.join(Mode)}") from None
    hands = tuple(_cards("hands", cards) for cards in _value(record, "hands", list))
    players = len(hands)
    if players not in mode.player_counts:
        counts = " or ".join(map(str, mode.player_counts))
        raise RecordError(f"hands: {mode} takes {counts} hands, not {players}")
    leader = _value(record, "leader", int)
    if not 0 <= leader < players:
        raise RecordError(f"leader: must be a seat from 0 to {players - 1}")
    (turned,) = _cards("turned", [_value(record, "turned", str)])
    stock = _cards("stock", _value(record, "stock", list))
    deal = Deal(mode, _value(record, "tute", bool), leader, turned, hands, stock)
    _check_cards(deal)
    return deal


def _check_cards(deal: Deal) -> None:
    players = len(deal.hands)
    size, cards = deal.rules.hand_size, deal.rules.pack
    for seat, held in enumerate(deal.hands):
        if len(held) != size:
            raise RecordError(f"hands: seat {seat} has {len(held)} cards, not {size}")
    if len(deal.stock) != len(cards) - players * size:
        raise RecordError(f"stock: has {len(deal.stock)} cards, not {len(cards) - players * size}")
    for card, times in Counter(sum(deal.hands, deal.stock)).items():
        if times > 1:
            raise RecordError(f"{'hands, stock' if card in deal.stock else 'hands'}: {card} is dealt twice")
        if card not in cards:
            raise RecordError(f"hands: {card} is dealt, but three players leave out the twos")
    if deal.stock and deal.stock[-1] != deal.turned:
        raise RecordError(f"turned: {deal.turned} must be the last card of the stock")
    dealer = (deal.leader - 1) % players
    if not deal.stock and deal.turned not in deal.hands[dealer]:
        raise RecordError(f"turned: {deal.turned} must be with the dealer, seat {dealer} (before the leader)")


_KINDS: dict[type, str] = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


def _value(record: Mapping[str, object], key: str, kind: type) -> Any:
    if key not in record:
        raise RecordError(f"{key}: is missing")
    if type(record[key]) is not kind:
        raise RecordError(f"{key}: must be {_KINDS[kind]}")
    return record[key]


def _cards(key: str, names: object) -> tuple[Card, ...]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise RecordError(f'{key}: cards must be listed as text, such as ["1o", "12c"]')
    try:
        return tuple(map(parse_card, names))
    except ValueError as error:
        raise RecordError(f"{key}: {error}") from None
