"""Reminders in a private chat, for someone who plays in a group."""

import pytest

from bot.runtime.clock import DAY
from tests.rigs.play import in_turn, move, playable, start


def calls(person, words):
    return [seen for seen in person.sees() if seen.private and words in seen.text]


@pytest.mark.slow
async def test_a_reminder_needs_an_open_private_chat_and_leads_to_the_hand(stage):
    ana = in_turn(await start(stage, 2, mode="habanero", pace="slow"))
    await ana.command("me")
    assert "Open a private chat" in await ana.press("Remind me")
    await ana.in_private().type("/start")
    await ana.press("Remind me")
    await stage.advance(0.81 * DAY)
    [reminder] = calls(ana, "hours are left")
    await ana.press("My hand", reminder)
    assert ana.hand().raw.chat is ana.own_chat
    await move(ana)
    assert not playable(ana.hand())
    await ana.press("Stop reminders", calls(ana, "Reminders are on")[0])
    assert calls(ana, "Reminders are off")
    assert not await stage.club.db.read("SELECT * FROM reminders")
