"""The hand record: a deal and its actions as one JSON object."""

from collections import Counter
from collections.abc import Mapping
from types import NoneType
from typing import Any

from engine.actions import Action, Call, parse_action
from engine.cards import Card, parse_card
from engine.hand import apply
from engine.modes import Mode
from engine.refusals import Refusal
from engine.rules import GAME_POINTS, HouseRule, Rules
from engine.state import Deal, Hand


class RecordError(ValueError):
    """A record that can't be replayed. The message names the key or the action at fault."""


def to_record(hand: Hand) -> dict[str, Any]:
    deal = hand.deal
    record: dict[str, Any] = {
        "mode": deal.mode.value,
        "tute": deal.rules.tute,
        "leader": deal.leader,
        "turned": str(deal.turned) if deal.turned else None,
        "hands": [[str(card) for card in cards] for cards in deal.hands],
        "stock": [str(card) for card in deal.stock],
    }
    if deal.house:
        record["rules"] = {rule.value: True for rule in HouseRule if rule in deal.house}
    if deal.carried:
        record["carried"] = list(deal.carried)
    return record | {"actions": [str(move.action) for move in hand.moves]}


def replay(record: object) -> Hand:
    """The position after a record's actions. Keys that are not known are ignored."""
    if not isinstance(record, Mapping):
        raise RecordError("a record must be a JSON object")
    hand = Hand.start(_deal(record))
    for number, word in enumerate(_value(record, "actions", list), start=1):
        if not isinstance(word, str):
            raise RecordError(f"actions: action {number} ({word!r:.20}) must be text in quotes")
        try:
            action = _action(word, hand)
        except ValueError as error:
            raise RecordError(f"actions: action {number}: {error}") from None
        after = apply(hand, action)
        if isinstance(after, Refusal):
            raise RecordError(f"actions: action {number} ({action}) is not legal: {after.reason.value}")
        hand = after
    return hand


def _action(word: str, hand: Hand) -> Action:
    action = parse_action(word, hand.trumps)
    if action is Call.PASS and not (hand.rules.auction or hand.rules.last_chance):
        raise ValueError(f"'pass' is not a card, and nobody passes in {hand.mode}")
    return action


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
    tute = _value(record, "tute", bool)
    if tute and not mode.allows_tute:
        raise RecordError(f"tute: must be false in {mode}")
    rules = mode.rules(players, tute=tute, house=_house(record, mode))
    turned = _turned(record, rules)
    stock = _cards("stock", _value(record, "stock", list))
    deal = Deal(mode, tute, leader, turned, hands, stock, rules.house, _carried(record, rules))
    _check_cards(deal)
    return deal


def _house(record: Mapping[str, object], mode: Mode) -> list[str]:
    given = _value(record, "rules", dict) if "rules" in record else {}
    for key, value in given.items():
        if key not in tuple(HouseRule):
            raise RecordError(f"rules: {key!r:.40} is not a house rule; they are {', '.join(HouseRule)}")
        if type(value) is not bool:
            raise RecordError(f"rules: {key} must be true or false")
        if value and key not in mode.house_rules:
            raise RecordError(f"rules: {key} is not for {mode}, which takes {', '.join(mode.house_rules)}")
    return [key for key, value in given.items() if value]


def _turned(record: Mapping[str, object], rules: Rules) -> Card | None:
    if rules.auction:
        _value(record, "turned", NoneType)
        return None
    return _cards("turned", [_value(record, "turned", str)])[0]


def _carried(record: Mapping[str, object], rules: Rules) -> tuple[int, ...]:
    if "carried" not in record:
        return ()
    if not rules.to_101:
        raise RecordError(f"carried: only a game that goes to {GAME_POINTS} has vueltas")
    carried = _value(record, "carried", list)
    if len(carried) != rules.sides or any(type(points) is not int for points in carried):
        raise RecordError("carried: must be two whole numbers, the first hand's points by side")
    if max(carried) >= GAME_POINTS:
        raise RecordError(f"carried: each must be at most {GAME_POINTS - 1}, or there would be no vueltas")
    if sum(carried) < (least := rules.points_in(rules.pack) + rules.last_trick_points):
        raise RecordError(f"carried: must add up to at least {least}, the points of a hand played out")
    return tuple(carried)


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
    if deal.turned and not deal.stock and deal.turned not in deal.hands[dealer]:
        raise RecordError(f"turned: {deal.turned} must be with the dealer, seat {dealer} (before the leader)")


_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    NoneType: "null in a game with an auction",
}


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
