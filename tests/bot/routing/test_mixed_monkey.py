"""People of several chats tap at random while their chats fail. No name crosses, and no table hangs."""

from random import Random

import pytest

from bot.delivery.surface import Flooded, NoPermission, PlaceGone, TransientFault
from bot.model.people import Place
from bot.runtime.clock import DAY, HOUR
from bot.store import live
from tests.rigs.across import THERE, alone, far
from tests.rigs.bare import open_stage
from tests.rigs.play import calls_on, playable

_NEVER = ("Use my name", "Erase me")


async def act(stage, rng, person):
    roll, moves = rng.random(), calls_on(person.hand()) or playable(person.hand())
    if moves and roll < 0.6:
        await person.forge(rng.choice(moves).id, person.hand())
    elif roll < 0.07:
        mode, pace = rng.choice(["habanero", "cabron", "brisca"]), rng.choice(["quick", "slow"])
        await person.command("play", invite=True, mode=mode, pace=pace)
    elif roll < 0.3:
        codes = await stage.club.db.read("SELECT id FROM tables WHERE code NOT NULL AND ending IS NULL")
        if codes:
            await person.command("join", code=(await stage.club._tables.get(rng.choice(codes)[0])).code)
    elif roll < 0.8:
        offered = [(b, seen) for seen in person.sees()[-4:] for b in seen.buttons]
        offered = [(b, seen) for b, seen in offered if not any(label in b.label for label in _NEVER)]
        if offered:
            button, seen = rng.choice(
                offered + 8 * [o for o in offered if o[0].label in ("Start", "Rematch")]
            )
            await person.forge(button.id, seen)
    elif roll < 0.88:
        await person.command(rng.choice(["hand", "hand", "me", "leave", "end"]))
    elif roll < 0.92:
        stage.place_faults = {
            person.caller.place: rng.choice([NoPermission(), PlaceGone(), TransientFault(), Flooded(40)])
        }
        await stage.advance(5)
        if rng.random() < 0.7:
            stage.place_faults = {}
    elif roll < 0.985:
        await stage.advance(rng.choice([3, 20, 100]))
    elif roll < 0.993:
        await stage.restart()
    else:
        await person.command("forget")
        await person.press("Erase me")


@pytest.mark.parametrize("seed", [1])
async def test_no_name_crosses_and_no_table_hangs(tmp_path, seed):
    async with open_stage(tmp_path, seed) as stage:
        rng = Random(seed)
        everyone = [
            stage.person("Anastasia"),
            stage.person("Bonifacio", moderator=True),
            await far(stage, "Casimiro", moderator=True),
            await far(stage, "Dorotea", Place(THERE.platform, "2", "20")),
            await alone(stage, "Eustaquio"),
        ]
        for _ in range(130):
            person = rng.choice(everyone)
            await act(stage, rng, person)
            outsiders = [p.name for p in everyone if not p.caller.place.same_community(person.caller.place)]
            for seen in person.sees()[-3:]:
                assert not [name for name in outsiders if name in repr(seen.raw)], seen
        assert await stage.club.db.read(
            "SELECT 1 FROM tables JOIN hands ON table_id = id WHERE community = -1"
        )
        stage.place_faults = {}
        for _ in range(12):
            await stage.advance(DAY + HOUR if await live.count(stage.club.db) else 0)
        assert await live.count(stage.club.db) == {}
