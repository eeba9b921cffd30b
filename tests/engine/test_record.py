import pytest

from engine.record import RecordError, replay, to_record
from tests.rigs.positions import legal


def names(text):
    return text.split()


HABANERO = {
    "mode": "habanero",
    "tute": True,
    "leader": 0,
    "turned": "12b",
    "hands": [names("1o 3o 12c 11c 7b 2e 4e 5e"), names("4o 5o 6o 7o 1c 3c 10c 7c")],
    "stock": names("12o 11o 10o 2o 6c 5c 4c 2c 1e 3e 12e 11e 10e 7e 6e 1b 3b 11b 10b 6b 5b 4b 2b 12b"),
    "actions": names("1o 4o swap 20c 2e"),
}
CABRON = {
    "mode": "cabron",
    "tute": False,
    "leader": 0,
    "turned": "4b",
    "hands": [
        names("1o 3o 12o 11o 10o 7o 6o 5o 4o 1b 3b 12b"),
        names("1c 3c 12c 11c 10c 7c 6c 5c 4c 11b 10b 7b"),
        names("1e 3e 12e 11e 10e 7e 6e 5e 4e 6b 5b 4b"),
    ],
    "stock": [],
    "actions": [],
}


def with_first_card(record, card):
    return {**record, "hands": [[card, *record["hands"][0][1:]], *record["hands"][1:]]}


def test_an_action_belongs_to_the_player_in_turn_and_only_a_card_passes_it_on():
    hand = replay(HABANERO)
    assert [move.seat for move in hand.moves] == [0, 1, 0, 0, 0]
    assert (hand.turn, hand.points) == (1, (31, 0))
    assert legal(hand) == "5o 6o 7o 1c 3c 10c 7c 11o"


def test_the_record_keeps_the_deal_as_it_was_before_any_exchange():
    assert to_record(replay(HABANERO)) == HABANERO


def test_keys_that_are_not_known_are_ignored():
    assert replay({**HABANERO, "note": [1]}) == replay(HABANERO)


def test_letter_case_and_stray_spaces_are_forgiven():
    untidy = {
        **HABANERO,
        "mode": " Habanero",
        "turned": "12B",
        "actions": ["1O", " 4o", "SWAP", "20C ", "2e"],
    }
    assert replay(untidy) == replay(HABANERO)


@pytest.mark.parametrize("key", HABANERO)
def test_a_missing_key_is_named(key):
    with pytest.raises(RecordError, match=f"^{key}: is missing"):
        replay({other: value for other, value in HABANERO.items() if other != key})


@pytest.mark.parametrize("wrong", [None, 1.5, {}, [[[]]], [None]], ids=repr)
@pytest.mark.parametrize("key", HABANERO)
def test_a_value_of_the_wrong_kind_is_named(key, wrong):
    with pytest.raises(RecordError, match=f"^{key}: "):
        replay({**HABANERO, key: wrong})


@pytest.mark.parametrize(
    ("record", "error"),
    [
        ([], "must be a JSON object"),
        ({**HABANERO, "mode": "poker"}, "mode: must be one of habanero, classic, cabron, cabrero"),
        ({**HABANERO, "mode": "classic"}, "hands: classic takes 4 hands, not 2"),
        ({**HABANERO, "leader": 2}, "leader: must be a seat from 0 to 1"),
        ({**HABANERO, "leader": -1}, "leader: must be a seat"),
        ({**HABANERO, "leader": True}, "leader: must be a whole number"),
        ({**HABANERO, "tute": 1}, "tute: must be true or false"),
        ({**HABANERO, "turned": "2b"}, "turned: 2b must be the last card of the stock"),
        ({**HABANERO, "stock": HABANERO["stock"][1:]}, "stock: has 23 cards, not 24"),
        ({**HABANERO, "hands": [["1o"], HABANERO["hands"][1]]}, "hands: seat 0 has 1 cards, not 8"),
        (with_first_card(HABANERO, "8o"), "hands: '8o' is not a card"),
        (with_first_card(HABANERO, "4o"), "hands: 4o is dealt twice"),
        (with_first_card(CABRON, "2o"), "hands: 2o is dealt, but three players leave out the twos"),
        ({**CABRON, "leader": 1}, "turned: 4b must be with the dealer, seat 0"),
        ({**HABANERO, "actions": ["1o", "pass"]}, "action 2: 'pass' is not a card"),
        ({**HABANERO, "actions": [40]}, r"action 1 \(40\) must be text in quotes"),
        ({**HABANERO, "actions": ["1o", "3o"]}, r"action 2 \(3o\) is not legal: .* does not hold that card"),
        ({**HABANERO, "actions": ["20c"]}, r"action 1 \(20c\) is not legal: .* the trick before"),
        ({**CABRON, "actions": ["1o", "1c"]}, r"action 2 \(1c\) is not legal: the player must trump"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_names_the_key_or_the_action_at_fault(record, error):
    with pytest.raises(RecordError, match=error):
        replay(record)
