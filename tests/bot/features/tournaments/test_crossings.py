"""Where tournaments meet bars, settings, the queue, and chats that move, refuse the bot or go."""

import re
from dataclasses import replace

import pytest

from bot.features.tournaments.model import CalledOff, Decision, Out
from bot.model.people import Place
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.store import private_chats
from bot.store.backup import back_up, restore_from
from bot.store.private_chats import PrivateChat
from tests.rigs import audit
from tests.rigs.bare import private_chat
from tests.rigs.play import cards_on
from tests.rigs.tournaments import (
    answer_calls,
    begin,
    board_of,
    in_play,
    open_rooms,
    page,
    purses,
    sign_up,
    state,
    take_turns,
    through_more,
    withdraw,
)

ABROAD = Place("other", "2", "20")


async def write(stage, sql, *values):
    async with stage.club.db.transaction() as tx:
        await tx.write(sql, values)


async def bar(stage, person):
    await write(stage, "INSERT INTO barred VALUES (?)", str(person.caller.person.id))


async def switch_off(stage, setting):
    await write(stage, f"UPDATE communities SET {setting} = 0 WHERE id = 1")


async def invite_guests(stage, organiser, names=("Xosé", "Yago", "Zoe")):
    await stage.add_platform("other")
    await organiser.press("Invite", board_of(stage))
    [code] = re.findall(r"\w{4}-\w{4}", page(organiser).text)
    guests = [stage.person(name, place=ABROAD) for name in names]
    for guest in guests:
        await guest.command("join", code=code)
    return guests


async def test_everyone_called_to_check_in_is_among_five_mentions_even_if_others_leave_first(stage):
    organiser, people = await sign_up(stage, 12)
    await through_more(stage, organiser, "+1 h")
    await stage.advance(45 * MINUTE)
    await people[0].press("Leave", board_of(stage))
    calls = [seen.mentions for seen in stage.public() if seen.mentions]
    assert max(map(len, calls)) == 5 and sorted(sum(calls, ())) == [person.id for person in people[1:]]
    for person in people[1:4]:
        await person.press("Check in", board_of(stage))
    await stage.advance(15 * MINUTE)
    told = [seen.mentions for seen in stage.public() if "not checking in" in seen.text]
    assert list(map(len, told)) == [5, 3]


@pytest.mark.slow
async def test_a_round_waits_for_a_player_whom_the_queue_has_seated(stage):
    _, people = await begin(stage, 3)
    [([loser], [finalist])] = await in_play(stage, people)
    [resting] = set(people) - {loser, finalist}
    queued = [resting.in_private(), stage.person("Zoe", place=private_chat("bare", "5"), person_id="5")]
    for person in queued:
        await person.command("find", mode="habanero")
    await loser.command("leave")
    assert audit.endings(stage.database) == {1: "conceded", 2: None}
    await stage.advance(170)
    assert (await state(stage)).pairings[-1].awaits_table
    await queued[1].command("leave")
    assert [set(home + away) for home, away in await in_play(stage, people)] == [{resting, finalist}]


async def test_someone_in_two_tournaments_gets_one_table_at_a_time(stage):
    _, people = await begin(stage, 4)
    second = stage.person("Omar")
    await second.command("tournament", format="swiss")
    for person in people:
        await person.press("Join", board_of(stage))
    await second.press("Start", board_of(stage))
    assert list(audit.endings(stage.database).values()) == [None, None]


@pytest.mark.parametrize("loss", ["delete_channel", "kick"])
async def test_a_sign_up_does_not_outlive_its_chat(stage, loss):
    _, people = await sign_up(stage, 3, room="tourist")
    stage.blames[people[0].id] = "anyone may leave before the start"
    await getattr(stage, loss)()
    assert (await state(stage)).called_off is CalledOff.CHAT_LOST and set(purses(stage).values()) == {1000}


@pytest.mark.slow
async def test_a_check_in_that_the_chat_refused_is_held_once_it_can_be_heard(stage):
    organiser, people = await sign_up(stage, 3)
    await through_more(stage, organiser, "+1 h")
    await stage.bar(True)
    await stage.advance(3 * HOUR)
    await stage.bar(False)
    while not stage.public()[-1].mentions:
        await stage.advance(MINUTE)
    for person in people:
        await person.press("Check in", stage.public()[-1])
    await stage.advance(30 * MINUTE)
    assert len((await state(stage)).teams) == 3


@pytest.mark.slow
async def test_hours_without_permission_neither_cancel_it_nor_decide_a_match(stage):
    _, people = await begin(stage, 4, room="tourist")
    await answer_calls(people, set())
    await stage.bar(True)
    await take_turns(people)
    await stage.advance(5 * HOUR)
    t = await state(stage)
    assert t.running and not any(pairing.decision for pairing in t.pairings)
    await stage.bar(False)
    await stage.club.permissions_changed("bare", "1")
    for _ in range(120):
        if len(await in_play(stage, people)) == 2:
            return
        await stage.advance(MINUTE)
    raise AssertionError("its tables never opened again")


@pytest.mark.slow
async def test_a_week_without_permission_cancels_it(stage):
    organiser, _ = await sign_up(stage, 3, room="tourist")
    await through_more(stage, organiser, "+1 h")
    await stage.bar(True)
    await stage.advance(8 * DAY)
    assert (await state(stage)).called_off is CalledOff.CHAT_LOST and set(purses(stage).values()) == {1000}


@pytest.mark.slow
async def test_guests_whose_platform_is_down_are_waited_for_a_day(stage):
    organiser, _ = await sign_up(stage, 2)
    await invite_guests(stage, organiser, ["Zoe"])
    del stage.others["other"]
    await stage.restart()
    await organiser.press("Start", board_of(stage))
    await stage.advance(DAY - HOUR)
    assert (await state(stage)).running and not (await state(stage)).entrants[2].out
    await stage.advance(3 * HOUR)
    t = await state(stage)
    assert t.champion and t.entrants[2].out is Out.ABSENT


async def test_taking_the_time_away_gives_the_sign_up_a_new_week(stage):
    organiser, _ = await sign_up(stage, 3)
    await through_more(stage, organiser, *["+1 day"] * 10)
    await stage.restart(8 * DAY)
    await through_more(stage, organiser, "No time")
    await stage.restart(7 * DAY - HOUR)
    assert (await state(stage)).signing_up
    await stage.advance(HOUR)
    assert (await state(stage)).called_off is CalledOff.NEVER_STARTED


async def test_namesakes_are_told_apart_wherever_one_is_chosen_or_found(stage):
    organiser, _ = await sign_up(stage, 2)
    long = [stage.person(f"María del Carmen {surname}") for surname in ("Ruiz", "Ortega")]
    assert "listed as Ana (2)" in await stage.person("Ana").press("Join", board_of(stage))
    for person in long:
        await person.press("Join", board_of(stage))
    await through_more(stage, organiser, "Remove a player")
    labels = [button.label for button in page(organiser).buttons]
    assert labels[:3] == ["Ana (1)", "Ana (2)", "Bruno"] and len(set(labels)) == len(labels)
    await organiser.press("Ana (2)")
    assert "Remove Ana (2)?" in page(organiser).text
    await organiser.press("Start", board_of(stage))
    assert all(name in board_of(stage).alt + repr(board_of(stage).raw.scene) for name in labels[:2])


async def test_whoever_is_barred_neither_meets_nor_is_shown_to_another_community(stage):
    organiser, (early,) = await sign_up(stage, 1)
    await early.command("me")
    await early.press("Use my name")
    alias = (await state(stage)).entrants[0].seat.choices.alias
    await bar(stage, early)
    await bar(stage, late := stage.person("Rudeword"))
    await invite_guests(stage, organiser)
    assert "barred" in await late.press("Join", board_of(stage))
    await organiser.press("Start", board_of(stage))
    t = await state(stage)
    assert t.entrants[0].out is Out.REFUSED and len(t.teams) == 3
    abroad = " ".join(seen.text + seen.alt for seen in stage.public(ABROAD))
    assert "Someone" in " ".join(seen.alt for seen in stage.ever_public()) and "Ana" not in abroad
    assert alias not in " ".join(seen.text + seen.alt for seen in stage.ever_public())


async def test_a_bar_from_other_chats_keeps_nobody_out_of_a_tournament_at_home(stage):
    organiser, people = await sign_up(stage, 3)
    await bar(stage, people[0])
    await organiser.press("Start", board_of(stage))
    assert len((await state(stage)).teams) == 3


async def test_a_bar_after_the_draw_takes_effect_before_the_next_table(stage):
    organiser, (ana,) = await sign_up(stage, 1)
    people = [ana, *await invite_guests(stage, organiser)]
    await organiser.press("Start", board_of(stage))
    await bar(stage, ana)
    [rival] = [
        p
        for home, away in await in_play(stage, people)
        if ana in home + away
        for p in home + away
        if p != ana
    ]
    await rival.command("leave")
    t = await state(stage)
    assert t.entrants[0].out is Out.REFUSED and len(audit.endings(stage.database)) == 2


async def bar_here(stage, person):
    await person.command("daily")
    moderator = stage.person("Mod", moderator=True)
    await moderator.command("moderate", player=person.id)
    await moderator.press("Bar them")


async def test_a_barred_member_leaves_the_sign_up_and_a_barred_organiser_has_no_power(stage):
    organiser, (ana, *_) = await sign_up(stage, 4, room="tourist")
    for person in (ana, organiser):
        await bar_here(stage, person)
    assert "barred" in await organiser.command("tournament", name="Mine")
    for act in ("start", "cancel:sure", "drop:2:sure", "time:0"):
        assert "barred" in await organiser.forge(f"t1:tour:1:{act}", board_of(stage))
    await stage.advance(HOUR)
    assert "Ana" not in board_of(stage).alt and purses(stage)["Ana"] == 1200


async def test_nobody_who_is_barred_is_crowned(stage):
    _, (leader, runner_up, *others) = await begin(stage, 4, format="league", room="tourist")
    for person in others:
        await withdraw(stage, person)
    await bar_here(stage, leader)
    await withdraw(stage, runner_up)
    assert "Bruno is the champion" in board_of(stage).text and purses(stage)["Ana"] == 1200


@pytest.mark.slow
@pytest.mark.parametrize("hours", [1, 26])
async def test_switching_other_chats_off_in_mid_tournament_takes_nobody_out(stage, hours):
    organiser, people = await sign_up(stage, 3, format="league")
    people += await invite_guests(stage, organiser, ["Zoe"])
    await organiser.press("Start", board_of(stage))
    await switch_off(stage, "open_play")
    for person in people:
        await person.press("I'm ready")
    assert len(audit.endings(stage.database)) == 1
    await stage.advance(hours * HOUR)
    await write(stage, "UPDATE communities SET open_play = 1")
    await stage.advance(HOUR)
    t = await state(stage)
    assert not any(entrant.out for entrant in t.entrants)
    assert t.running if hours < 24 else t.called_off is CalledOff.CLOSED


@pytest.mark.parametrize("change", ["bar", "forget", "organisers", "channels"])
async def test_a_weekly_tournament_stops_when_its_organiser_could_not_open_it_again(stage, change):
    organiser, _ = await sign_up(stage, 0, when="every friday 21:00 UTC")
    moderator = stage.person("Mod", moderator=True, place=replace(stage.place, channel="11"))
    await moderator.command("moderate")
    for label in {"organisers": ("Who organises", "Moderators"), "channels": ("Channels", "Only here")}.get(
        change, ()
    ):
        await moderator.press(label)
    if change == "bar":
        await bar_here(stage, organiser)
    if change == "forget":
        await stage.club._upkeep.erase(organiser.caller.person.id)
    await stage.advance(2 * DAY)
    assert (await state(stage)).over and await state(stage, 2) is None


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"format": "league", "when": "in 2 hours"}])
async def test_a_restore_brings_back_nobody_who_was_removed_and_costs_no_leaver_their_stake(stage, options):
    organiser, (_, bruno, *others) = await sign_up(stage, 5, room="tourist", **options)
    back_up(stage.database, copy := stage.database.with_name("copy.db"))
    await through_more(stage, organiser, "Remove a player", "Ana", "Yes, remove")
    await bruno.press("Leave", board_of(stage))
    await stage.club.close()
    restore_from(copy, stage.database)
    await stage.start()
    if not options:
        await organiser.press("Start", board_of(stage))
    for person in others:
        await person.press("Check in", board_of(stage))
    await stage.advance(2 * HOUR)
    assert len((await state(stage)).teams) == 3 and purses(stage)["Ana"] == purses(stage)["Bruno"] == 1000


async def test_with_other_chats_off_none_of_the_communitys_people_meets_a_guest(stage):
    organiser, people = await sign_up(stage, 3)
    await invite_guests(stage, organiser)
    await switch_off(stage, "open_play")
    assert "switched off" in await organiser.press("Join", board_of(stage))
    await organiser.press("Start", board_of(stage))
    t = await state(stage)
    assert sorted(team[0].seat.name for team in t.teams.values()) == [person.name for person in people]
    assert any("can't play in it now: Xosé, Yago, Zoe" in seen.text for seen in stage.public(ABROAD))
    assert "Someone" in board_of(stage, ABROAD).alt


async def test_a_start_that_the_gate_leaves_too_few_for_changes_nothing(stage):
    organiser, _ = await sign_up(stage, 1)
    await invite_guests(stage, organiser)
    await switch_off(stage, "open_play")
    assert "keeps out 3" in await organiser.press("Start", board_of(stage))
    await write(stage, "UPDATE communities SET open_play = 1")
    await organiser.press("Start", board_of(stage))
    assert len((await state(stage)).teams) == 4


@pytest.mark.parametrize("noticed_by", ["Join", "Start"])
async def test_with_chips_switched_off_a_sign_up_takes_no_stake_and_returns_its_pot(stage, noticed_by):
    organiser, _ = await sign_up(stage, 3, room="tourist")
    await open_rooms(stage, [organiser])
    await switch_off(stage, "chips")
    await organiser.press(noticed_by, board_of(stage))
    assert set(purses(stage).values()) == {1000} and "chips" not in board_of(stage).text


async def test_the_pot_is_on_the_board_of_chips_won(stage):
    _, (champion, *others) = await begin(stage, 4, room="tourist")
    for person in others:
        await withdraw(stage, person)
    for period in ("today", "week", "month"):
        await champion.command("top", by="chips", period=period)
        assert re.search(r"Ana\D+300", page(champion).alt)


async def test_any_member_finds_a_buried_sign_up_and_a_moderator_can_clear_a_full_community(stage):
    await sign_up(stage, 1, mode="brisca")
    member, moderator = stage.person("Mía"), stage.person("Mod", moderator=True)
    await stage.chatter(80)
    await member.command("tournament")
    await member.press("Join", page(member))
    assert board_of(stage).alt == "Ana\nMía" and await state(stage, 2) is None
    for name in ("Omar", "Otto"):
        await stage.person(name).command("tournament", mode="habanero")
    await moderator.command("tournament", mode="classic")
    assert "already 3 tournaments" in page(moderator).text
    for label in ("Tournament 2", "More", "Cancel it", "Yes, cancel"):
        await moderator.press(label, page(moderator))
    await moderator.command("tournament", mode="classic")
    assert "Tournament 4" in board_of(stage).text


async def test_a_deleted_board_comes_back_until_the_tournament_is_over(stage):
    organiser, _ = await sign_up(stage, 3)
    await stage.delete(board_of(stage))
    await through_more(stage, organiser, "Cancel it", "Yes, cancel")
    for seen in stage.public():
        await stage.delete(seen)
    assert not stage.public()


async def test_neither_a_restart_nor_another_choice_changes_a_private_table(stage):
    stage.surface.tables_per_channel = 0
    organiser, people = await sign_up(stage, 3)
    async with stage.club.db.transaction() as tx:
        for person in people:
            await private_chats.save(tx, person.caller.person.id, PrivateChat(preferred=False))
    await organiser.press("Start", board_of(stage))
    [([player], [rival])] = await in_play(stage, people)
    await rival.command("me")
    await rival.press("Words")
    await stage.restart()
    await player.command("hand")
    assert cards_on(player.hand()) and rival.name in player.hand().alt


@pytest.mark.slow
async def test_a_group_that_moves_keeps_the_tournaments_stakes_and_trophies_of_both_its_ids(stage):
    old, new = Place("bare", "old", "old"), Place("bare", "new", "new")
    stage.place = old
    organiser, people = await sign_up(stage, 3, room="tourist")
    stage.place = new
    for person in (organiser, *people):
        person.caller = replace(person.caller, place=new)
    await people[0].command("daily")
    await organiser.command("tournament", format="swiss")
    for person in people:
        await person.press("Join", board_of(stage))
    await organiser.press("Start", board_of(stage))
    for person in people[1:]:
        await withdraw(stage, person)

    await stage.club.community_moved("bare", "old", "new")
    await stage.advance(0)
    assert [(await state(stage, number)).place for number in (1, 2)] == [new, new]
    await organiser.press("Start", next(seen for seen in stage.public() if seen.button("Start")))
    for person in people[1:]:
        await person.forge("t1:tour:1:out:sure", board_of(stage))
    assert (await state(stage)).pairings[-1].decision is Decision.WALKOVER
    assert purses(stage) == {"Ana": 1400, "Bruno": 900, "Carla": 900}
    await people[0].command("profile")
    assert "2 tournaments won" in page(people[0]).text
