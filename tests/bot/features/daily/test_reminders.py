"""The daily deal's reminder."""

import pytest

from bot.delivery.surface import NoPermission, PlaceGone
from bot.runtime.clock import DAY, HOUR
from tests.rigs.audit import rows
from tests.rigs.dealing import play_hand, play_today


@pytest.fixture
async def ana(stage):
    """She has played at noon, and asked for reminders."""
    await stage.advance(12 * HOUR)
    ana = stage.person("Ana", person_id="7654321")
    await play_today(ana)
    assert "at about this time" in await ana.press("Remind me tomorrow")
    assert ana.hand().button("Stop reminding me")
    return ana


def reminders(stage, person):
    return stage.public(person.in_private().caller.place)


async def next_day(stage):
    await stage.restart(downtime=DAY)


@pytest.mark.slow
async def test_nobody_is_reminded_unasked(stage):
    bea = stage.person("Bea")
    await play_today(bea)
    await next_day(stage)
    assert stage.ever_public() == []


@pytest.mark.slow
async def test_one_comes_at_the_same_hour_and_none_once_the_deal_is_played(stage, ana):
    await stage.restart(downtime=DAY - 60)
    assert reminders(stage, ana) == []
    await stage.advance(60)
    await stage.restart(downtime=HOUR)
    (reminder,) = stage.ever_public()
    assert reminders(stage, ana) == [reminder] and "Jan 2" in reminder.text
    await ana.in_private().press("Today's deal", reminder)
    await stage.restart(downtime=20 * HOUR)
    await ana.forge("t1:todayh:new", ana.hand())
    await play_hand(ana, 1)
    await stage.advance(4 * HOUR)
    assert stage.ever_public() == [reminder]


@pytest.mark.slow
async def test_one_tap_stops_them(stage, ana):
    await next_day(stage)
    await ana.in_private().press("Stop reminding me", *reminders(stage, ana))
    await next_day(stage)
    assert len(reminders(stage, ana)) == 1


@pytest.mark.slow
async def test_they_stop_after_a_week_unanswered_and_playing_starts_the_week_again(stage, ana):
    for day in range(12):
        await next_day(stage)
        if day == 1:
            await ana.command("today")
    sent = reminders(stage, ana)
    assert len(sent) == 2 + 7 and ["last reminder" in seen.text for seen in sent] == [False] * 8 + [True]
    assert rows(stage.database, "SELECT * FROM daily_reminders") == []


@pytest.mark.slow
async def test_days_that_the_bot_was_down_bring_no_pile_and_no_reminder_at_night(stage, ana):
    await stage.restart(downtime=3 * DAY - 9 * HOUR)
    assert reminders(stage, ana) == []
    await stage.advance(9 * HOUR)
    assert len(reminders(stage, ana)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("fault", "sent"), [(NoPermission, 1), (PlaceGone, 0)])
async def test_only_a_chat_that_is_gone_switches_them_off(stage, ana, fault, sent):
    stage.place_faults[ana.in_private().caller.place] = fault()
    await next_day(stage)
    stage.place_faults.clear()
    await next_day(stage)
    assert len(reminders(stage, ana)) == sent


@pytest.mark.slow
async def test_forget_stops_them(stage, ana):
    await ana.command("forget")
    await ana.press("Erase me")
    await next_day(stage)
    assert stage.ever_public() == [] and b"7654321" not in stage.database.read_bytes()


@pytest.mark.slow
async def test_someone_whom_the_bot_cannot_write_to_is_led_to_their_private_chat(stage, monkeypatch):
    async def nowhere(person):
        return None

    bea = stage.person("Bea")
    result = await play_today(bea)
    monkeypatch.setattr(stage.surface, "private_place", nowhere)
    assert "Open a private chat" in await bea.press("Remind me tomorrow")
    there = bea.in_private()
    await there.forge(bea.reply.button, result)
    await there.press("Remind me tomorrow")
    await next_day(stage)
    assert len(reminders(stage, bea)) == 1
