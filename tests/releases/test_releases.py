"""What an earlier release stored opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from bot.model.people import Place
from engine.record import to_record
from tests.rigs.bare import open_stage
from tests.rigs.play import board, cards_on, play_out
from tests.rigs.watching import stored

KEPT = [
    pytest.param(path, seen, id=f"{path.stem}-{seen['place']['platform']}")
    for path in sorted(Path(__file__).parent.glob("*.sqlite3"))
    for seen in json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
]


def test_a_release_is_kept():
    assert KEPT


@pytest.mark.parametrize(("database", "seen"), KEPT)
async def test_standings_are_as_they_were_and_a_match_goes_on_from_its_old_buttons(tmp_path, database, seen):
    shutil.copy(database, tmp_path / "tute.db")
    async with open_stage(tmp_path, platform=seen["place"]["platform"]) as stage:
        stage.place = Place(**seen["place"])
        people = {name: stage.person(name, person_id=person) for name, person in seen["people"].items()}
        for name, standing in seen["standings"].items():
            await people[name].command("profile")
            assert str(standing["rating"]) in people[name].sees()[-1].alt
            await people[name].press("Level and chips")
            level = people[name].sees()[-1].text + people[name].sees()[-1].alt
            assert f"{standing['chips']:,}" in level and f"· {standing['points']} / " in level

        table = await stored(stage, seen["table"])
        assert to_record(table.match.hand) == seen["record"]
        for person in people.values():
            await person.forge(seen["hand_button"], board(stage))
            assert cards_on(person.hand())
        player = people[seen["in_turn"]]
        assert "You play" in await player.forge(seen["card_button"], player.hand())

        await play_out(stage, list(people.values()))
        assert "+200 chips" in board(stage).text
