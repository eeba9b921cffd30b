import asyncio
from random import Random

import pytest

from adapters.discord import canary
from adapters.errors import PlatformError
from bot.club import Club
from bot.config import Config
from tests.rigs.play import playable
from tests.rigs.sketches import Sketcher


def start(rig, chat=None, token=None, patience=10):
    discord, rig.said = rig.discord, []
    urls = {"api_url": discord.api_url, "gateway_url": discord.gateway_url}
    chat, token = chat or discord.channel.id, token or discord.token
    return asyncio.create_task(
        canary.play(rig.club, token, chat, **urls, say=rig.said.append, patience=patience)
    )


@pytest.mark.slow
async def test_two_taps_try_every_route_and_leave_nothing_behind(rig):
    discord = rig.discord
    ana, elsewhere = discord.person("Ana"), discord.add_channel()
    old = {"content": "A real table", "allowed_mentions": {}}
    real = discord.channel.messages[discord.world.post(discord.channel.id, old, [])["id"]].seen()
    trial = start(rig)
    await discord.until(lambda: rig.said)
    strays = [ana.tap("t1:hand:1", real), ana.at(elsewhere).tap("canary:deal", discord.public()[-1])]
    await ana.press("Deal")
    await rig.until(lambda: playable(ana.hand()) and not rig.club.tasks.running)
    ana.tap(playable(ana.hand())[0].id, ana.hand())
    steps = await trial

    assert all(step.worked and step.seconds > 0 for step in steps), steps
    assert {step.route for step in steps} >= {
        "log in",
        "open the gateway",
        "first tap, in the channel",
        "acknowledge a tap",
        "post in the channel, with a picture",
        "second tap, on the private hand",
        "edit the private hand, with a picture",
        "edit the table, with a picture",
        "delete from the channel",
    }
    assert not any(letter.isdigit() for step in steps for letter in step.route + step.cause)
    assert (ana.sees(), elsewhere.public(), discord.world.commands) == ([real], [], [])
    assert not any(stray.acknowledged for stray in strays)


@pytest.mark.slow
async def test_a_second_trial_in_the_same_channel_is_not_refused_for_the_first_ones_nonces(rig, tmp_path):
    ana = rig.discord.person("Ana")
    second = await Club.open(Config(tmp_path / "2.db"), clock=rig.clock, rng=Random(0), painter=Sketcher())
    nonces = []
    for club in (rig.club, second):
        rig.club = club
        trial = start(rig)
        await rig.discord.until(lambda: rig.said)
        await ana.press("Deal")
        await rig.until(lambda: any(seen.picture for seen in rig.discord.public()))
        trial.cancel()
        await asyncio.wait([trial])
        nonces.append(len(rig.discord.world._nonces))
    await second.close()
    assert nonces[1] == 2 * nonces[0]


async def test_a_tap_that_never_comes_is_a_step_and_the_button_goes(rig):
    steps = await start(rig, patience=0.05)
    assert [(step.route, step.cause) for step in steps if not step.worked] == [
        ("first tap, in the channel", "nothing came in 0.05 s")
    ]
    assert not rig.discord.public()


async def test_a_refused_route_is_reported_with_its_code(rig):
    rig.discord.fail(403, "POST", "/channels/*", code=50013)
    steps = await start(rig)
    assert [(step.route, step.cause) for step in steps if not step.worked] == [
        ("post in the channel", "HTTP 403, code 50013")
    ]


async def test_a_trial_that_is_called_off_clears_up(rig):
    trial = start(rig)
    await rig.discord.until(lambda: rig.said)
    trial.cancel()
    await asyncio.wait([trial])
    assert not rig.discord.public()


@pytest.mark.parametrize(
    ("wrong", "said"),
    [({"chat": "12"}, "no channel"), ({"chat": "#a"}, "no channel"), ({"token": "a.b"}, "rejected")],
)
async def test_it_does_not_start_without_a_token_and_a_channel(rig, wrong, said):
    with pytest.raises(PlatformError, match=said):
        await start(rig, **wrong)
