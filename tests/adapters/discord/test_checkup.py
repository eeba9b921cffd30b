"""What `tute doctor` learns from Discord."""

import pytest

from adapters.discord import service
from adapters.errors import Mark


async def found(rig, mark):
    discord, writes = rig.discord, []
    discord.on_request.append(lambda request: request.method != "GET" and writes.append(request))
    logins = discord.gateway.logins
    identity = await service.identify(discord.token, api_url=discord.api_url, thorough=True)
    assert (writes, discord.gateway.logins) == ([], logins)
    return " ".join(finding.text for finding in identity.findings if finding.mark is mark)


def installs(*scopes):
    defaults = {"scopes": list(scopes), "permissions": "0"}
    return {"integration_types_config": {"0": {"oauth2_install_params": defaults}}}


@pytest.mark.parametrize(
    ("setting", "cure"),
    [
        ({"interactions_endpoint_url": "https://old-bot.example/a"}, "Empty Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Switch off Requires OAuth2 Code Grant on the Bot page"),
        ({"integration_types_config": {"1": {}}}, "Tick Guild Install"),
        (installs("applications.commands"), "Add the scope `bot`"),
    ],
)
async def test_a_setting_that_shuts_players_out_fails_with_its_cure(rig, setting, cure):
    rig.discord.application |= installs("applications.commands", "bot")
    assert not await found(rig, Mark.FAIL)
    rig.discord.application |= setting
    assert cure in await found(rig, Mark.FAIL)


async def test_a_gateway_that_cannot_be_reached_fails(rig):
    rig.discord.gateway.accepting = False
    assert "gateway can't be reached (HTTP 503)" in await found(rig, Mark.FAIL)


async def test_logins_that_run_low_are_noted_and_spent_ones_fail(rig):
    rig.discord.login_limit |= {"remaining": 300, "reset_after": 25000}
    assert "Only 300 of the day's 1000 logins" in await found(rig, Mark.NOTE)
    rig.discord.login_limit["remaining"] = 0
    assert "waits 1 min more" in await found(rig, Mark.FAIL)


async def test_the_commands_are_missing_then_current_then_out_of_date(rig):
    assert "/tute is missing" in await found(rig, Mark.NOTE)
    rig.serve()
    await rig.discord.ready()
    assert "/tute is registered and up to date" in await found(rig, Mark.OK)
    assert rig.discord.gateway.connected
    del rig.discord.world.commands[0]["options"][-1]
    assert "/tute is out of date" in await found(rig, Mark.NOTE)
    rig.discord.fail(503, "GET", "*/commands")
    assert "could not be checked (Discord answered 503" in await found(rig, Mark.NOTE)


async def test_a_wrong_clock_is_noted(rig):
    rig.discord.world.skew = -900
    assert "clock is 15 min ahead of Discord's" in await found(rig, Mark.NOTE)
