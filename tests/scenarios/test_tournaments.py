"""Whole tournaments through each platform."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.rigs import audit
from tests.rigs.play import cards_on
from tests.rigs.tournaments import answer_calls, board_of, hand_of, sign_up, take_turns

pytestmark = pytest.mark.usefixtures("prompt_answers")


async def allow_threads(stage):
    """As the link that invites the bot asks."""
    backend, allowed = stage.discord.backend, discord.Permissions(create_public_threads=True).value
    await stage.happen(backend.set_overwrite, stage.channel, Overwrite(backend.bot_user.id, 1, allowed, 0))


def threads(stage):
    return list(dict.fromkeys(where for where, _ in stage.discord.versions if where != stage.channel))


async def go_to_tables(stage, people):
    """Those who are called follow the mention or the private message, and tap My hand."""
    if stage.platform == "discord":
        calls = {who: at for at in threads(stage) for seen in stage.public(at) for who in seen.mentions}
        people = [person.at(calls[person.id]) for person in people if person.id in calls]
    await answer_calls(people, set())
    return [person for person in people if cards_on(hand_of(person))]


def tables_in(public):
    return [seen for seen in public if seen.picture and not seen.text.startswith("🏆")]


@pytest.mark.slow
async def test_tables_open_side_by_side_and_the_rounds_follow_by_themselves(stage):
    if stage.platform == "discord":
        await allow_threads(stage)
    organiser, people = await sign_up(stage, 4, mode="brisca")
    if stage.platform == "telegram":  # Join alone has taken each to their private chat
        assert all("You're in" in person.in_private().sees()[-1].text for person in people)
    await organiser.press("Start", board_of(stage))

    playing = await go_to_tables(stage, people)
    assert len(playing) == 4
    if stage.platform == "discord":
        names = [stage.discord.backend.get_channel(thread).name for thread in threads(stage)]
        assert names == ["Tournament 1 · Semi-finals · 1", "Tournament 1 · Semi-finals · 2"]
        assert [len(tables_in(stage.public(at))) for at in (stage.channel, *threads(stage))] == [0, 1, 1]
    else:
        assert len(tables_in(stage.public())) == 1
        assert sum(hand_of(person).raw.chat is person.own_chat for person in people) == 2
    await take_turns(playing)
    await stage.restart(600)
    playing = await go_to_tables(stage, people)
    while len(audit.endings(stage.database)) < 3:
        assert await take_turns(playing)

    finalists = {person.id for person in await go_to_tables(stage, people)}
    loser, winner = (person for person in people if person.id in finalists)
    await loser.press("Withdraw", board_of(stage))
    await loser.press("Yes, withdraw")
    last = stage.public()[-1]
    assert "is the champion" in last.text and last.mentions == (winner.id,)
    assert audit.endings(stage.database) == {1: "played", 2: "played", 3: "conceded"}
    assert not audit.faults_in(stage.database)
    assert not [seen for seen in stage.ever_public() if cards_on(seen)]


@pytest.mark.slow
async def test_the_hand_command_finds_a_table_that_was_put_in_a_thread_or_a_private_chat(stage):
    if stage.platform == "discord":
        await allow_threads(stage)
    organiser, people = await sign_up(stage, 4, mode="brisca")
    await organiser.press("Start", board_of(stage))
    for _ in range(2):
        for person in people:
            assert "not at a table" not in await person.command("hand")
            assert cards_on(hand_of(person))
        await stage.restart()
    assert await take_turns(people)
    assert any(["in private" in await person.command("end") for person in people])
    assert not [seen for seen in stage.ever_public() if cards_on(seen)]


@pytest.mark.parametrize("open_stage", ["telegram.stage"], indirect=True)
async def test_where_a_group_shows_no_private_pages_they_open_in_the_private_chat(open_stage):
    async with open_stage(ephemeral=False) as stage:
        organiser, (ana, bruno) = await sign_up(stage, 2, mode="classic")
        await ana.press("Partner", board_of(stage))
        await ana.press("Bruno")
        await bruno.press("Partner", board_of(stage))
        await bruno.press("🤝 Ana")
        assert "Ana & Bruno" in board_of(stage).alt
        await organiser.press("More", board_of(stage))
        await organiser.press("+1 h")
        assert "after a check-in" in board_of(stage).text

        moderator = stage.person("Mod", moderator=True)
        assert "own chat" in await moderator.press("More", board_of(stage))
        for label in ("More", "Cancel it", "Yes, cancel"):
            await moderator.press(label)
        assert "no champion" in stage.public()[-1].text
