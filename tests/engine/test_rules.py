import pytest

from engine.modes import Mode


def test_a_table_has_one_value_for_its_rules():
    assert Mode.CABRON.rules(4) is Mode.CABRON.rules(4)
    assert len({Mode.CABRON.rules(), Mode.CABRON.rules(3), Mode.CABRON.rules(3, tute=True)}) == 1
    assert Mode.CABRON.rules(3) != Mode.CABRON.rules(3, tute=False)


def test_a_game_has_no_rules_for_another_number_of_players():
    with pytest.raises(ValueError, match="classic is not played by 3"):
        Mode.CLASSIC.rules(3)
