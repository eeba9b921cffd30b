from engine.luck import luck_for, seen_by
from engine.record import replay
from engine.view import view_of
from tests.engine.test_record import HABANERO

VIEW = view_of(replay(HABANERO), 1)


def test_what_a_seat_has_seen_is_written_in_record_notation():
    assert seen_by(VIEW) == (
        "habanero leader 0 turned 12b; seat 1 holds 10c 11o 1c 3c 5o 6o 7c 7o; 1o 4o swap 20c 2e"
    )


def test_the_luck_of_a_history_never_changes():
    assert luck_for(VIEW, 7).getrandbits(32) == 2145170071


def test_each_seed_and_each_history_has_its_own_luck():
    earlier = view_of(replay({**HABANERO, "actions": ["1o"]}), 1)
    assert len({luck_for(view, seed).random() for view in (VIEW, earlier) for seed in (7, 8)}) == 4
