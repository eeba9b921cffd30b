import asyncio
from dataclasses import replace

import pytest

from bot.model.options import Options, Pace
from bot.model.people import Permission, shown_name
from bot.model.progress import Ending
from engine.modes import Mode
from engine.players import Level
from tests.rigs.bare import open_stage
from tests.rigs.play import board, cards_on, choose, options_page, play_moves, seat, start
from tests.rigs.watching import stored


async def names(stage, number=1):
    return [chair and chair.name for chair in (await stored(stage, number)).seats]


async def test_the_defaults(stage):
    await stage.person("Ana").command("play")
    await stage.person("Bruno").command("solo")
    await stage.person("Carla").command("play", mode="cabron")
    await stage.person("Dani").command("play", players=2)
    assert (await stored(stage, 1)).options == Options(Mode.CLASSIC, 4, hands=1, tute=True, pace=Pace.NORMAL)
    assert (await stored(stage, 2)).options.mode is Mode.HABANERO
    assert (await stored(stage, 3)).options.players == 3
    assert (await stored(stage, 4)).options.mode is Mode.HABANERO


@pytest.mark.parametrize("options", [{"hands": 7}, {"hands": True}, {"mode": "poker"}, {"tute": 1}, {"x": 1}])
async def test_an_option_that_is_not_declared_opens_no_table(stage, options):
    assert "option" in await stage.person("Ana").command("play", **options)
    assert not stage.public()


async def test_swapping_partners_goes_through_every_pairing(stage):
    _, bruno, *_ = await seat(stage, 4)
    partners = set()
    for _ in range(3):
        await choose(bruno, board(stage), "Swap partners")
        partners.add((await names(stage))[2])
    assert partners == {"Bruno", "Carla", "Dani"}


async def test_each_computer_has_its_own_level_and_can_be_taken_away(stage):
    (ana,) = await seat(stage, 1, mode="cabron")
    await ana.press("Add computer")
    await ana.press("Add computer")
    await choose(ana, board(stage), "Players")
    while not options_page(ana).button("Paco: expert"):
        await ana.press("Paco: ")
    assert [chair.level for chair in (await stored(stage)).taken] == [None, Level.NORMAL, Level.EXPERT]
    await ana.press("Remove Paco")
    assert await names(stage) == ["Ana", "Lola", None]


async def test_a_change_of_mode_drops_computers_and_never_people(stage):
    ana, _ = await seat(stage, 2)
    await ana.press("Add computer")
    await choose(ana, board(stage), "Game", "Habanero")
    assert await names(stage) == ["Ana", "Bruno"]
    games = options_page(ana)
    await ana.press("Cabrón", games)
    await stage.person("Carla").press("Join")
    assert "doesn't fit the people" in await ana.press("Habanero", games)
    assert (await stored(stage)).options.mode is Mode.CABRON


async def test_a_double_tap_sets_an_option_once(stage):
    (ana,) = await seat(stage, 1)
    await choose(ana, board(stage), "Match length")
    page = options_page(ana)
    await ana.press("First to 2", page)
    await ana.press("First to 2", page)
    assert (await stored(stage)).options.hands == 2


async def test_a_locked_room_is_not_offered_and_says_what_is_missing(stage):
    (ana,) = await seat(stage, 1)
    await choose(ana, board(stage))
    assert not options_page(ana).button("Room")
    assert "level 3" in await ana.forge("t1:optp:1:main:room:tourist", options_page(ana))


async def test_a_lobby_says_what_is_played_and_has_six_buttons_until_it_is_full(stage):
    (ana,) = await seat(stage, 1, mode="brisca")
    labels = [button.label for button in board(stage).buttons]
    assert labels == ["Join", "Start", "Add computer", "Invite", "Options", "Leave"]
    assert "three cards in hand, and any may be played" in board(stage).text
    await ana.press("Add computer")
    assert [button.label for button in board(stage).buttons] == ["Join", "Start", "Options", "Leave"]


async def test_the_host_tells_namesakes_apart_and_removes_one_for_good(stage):
    host, first, second = await seat(stage, [stage.person(name) for name in ("Olga", "Ana", "Ana")])
    await choose(host, board(stage), "Players")
    page = options_page(host)
    assert [button.label for button in page.buttons[:2]] == ["Remove Ana (1)", "Remove Ana (2)"]
    assert "Ana (1)" in board(stage).alt and "Ana (2)" in board(stage).alt
    assert "Only the host" in await first.forge(page.button("Ana (2)").id, board(stage))
    await choose(first, board(stage), "Swap partners")  # the button still means its person
    await host.press("Remove Ana (2)", page)
    assert [chair.person.id for chair in (await stored(stage)).taken] == [host.id, first.id]
    assert "removed you" in await second.press("Join", board(stage))
    assert "already gone" in await host.press("Remove Ana (2)", page)
    await host.press("Start", board(stage))
    assert "already started" in await host.press("Remove Ana (1)", page)


async def test_the_host_role_passes_on_and_an_empty_lobby_closes(stage):
    ana, bruno = await seat(stage, 2)
    await ana.press("Leave")
    assert "👑 Bruno" in board(stage).alt
    assert "You have left" in ana.hand().text
    await bruno.press("Leave")
    assert (await stored(stage)).ending is Ending.DESERTED


async def test_the_lobbys_old_leave_button_concedes_nothing(stage):
    ana, bruno = await seat(stage, 2, mode="habanero")
    lobby = board(stage)
    await ana.press("Start")
    assert "already started" in await bruno.press("Leave", lobby)
    assert (await stored(stage)).ending is None


async def test_two_people_who_want_the_last_chair(stage):
    await seat(stage, 1, mode="habanero")
    answers = await asyncio.gather(*(stage.person(name).press("Join") for name in ("Bruno", "Carla")))
    assert sorted(answers) == ["This table is full.", "You're in."]


async def test_two_people_who_ask_for_a_rematch_at_once_meet_at_one_table(stage):
    people = await start(stage, 2, mode="habanero")
    await people[0].command("leave")
    result = board(stage)
    await asyncio.gather(*(person.press("Rematch", result) for person in people))
    assert (await stored(stage, 2)).match
    assert await stored(stage, 3) is None


async def test_one_seat_a_channel_but_several_channels(stage):
    ana = stage.person("Ana")
    await ana.command("solo")
    assert "already sit at table 1" in await ana.command("solo")
    elsewhere = stage.person("Ana", person_id=ana.id, place=replace(stage.place, channel="11"))
    await elsewhere.command("solo")
    await play_moves([ana], 1)
    await elsewhere.command("leave")
    assert [(await stored(stage, n)).ending for n in (1, 2)] == [None, Ending.CONCEDED]


async def test_nobody_joins_from_another_community(stage):
    await seat(stage, 1)
    stranger = stage.person("Eva", place=replace(stage.place, community="2"))
    assert "no longer exists" in await stranger.press("Join", board(stage))
    neighbour = stage.person("Eva", place=replace(stage.place, channel="11"))
    assert "another chat" in await neighbour.press("Join", board(stage))


async def test_tables_per_channel_and_per_community_are_limited(stage):
    answers = [
        await stage.person("Ana", place=replace(stage.place, channel=str(channel))).command("play")
        for channel in range(6)
        for _ in range(6)
    ]
    assert answers.count("") == 25
    assert "This chat already has 5 tables" in answers[5]
    assert "already 25 tables" in answers[-1]


async def test_presses_per_second_are_limited(tmp_path):
    async with open_stage(tmp_path, rate_limits=True) as stage:
        ana = stage.person("Ana")
        answers = [await ana.command("hand") for _ in range(11)]
        assert ["Not so fast" in answer for answer in answers] == [False] * 10 + [True]
        await stage.advance(1)
        assert "Not so fast" not in await ana.command("hand")


async def test_missing_permissions_are_named_before_a_table_opens(stage):
    ana = stage.person("Ana")
    ana.caller = replace(ana.caller, missing=(Permission.SEND_MESSAGES, Permission.ATTACH_FILES))
    assert "Send Messages, Attach Files" in await ana.command("play")
    assert await stored(stage) is None


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Ana\nMaría", "Ana María"), ("\u202eana\x00", "ana"), ("x" * 99, "x" * 23 + "…"), (" ", "?")],
)
def test_a_name_is_one_short_line(name, shown):
    assert shown_name(name) == shown


async def test_the_stake_cannot_go_up_on_people_who_have_already_joined(stage):
    ana, _ = await seat(stage, 2)
    assert "stake can't go up" in await ana.forge("t1:optp:1:main:room:tourist", ana.hand())


async def levels(stage, number=1):
    return [chair and chair.level for chair in (await stored(stage, number)).seats]


async def test_a_computer_that_partners_a_person_is_strong(stage):
    await stage.person("Ana").command("solo", mode="classic")
    await stage.person("Bea").command("solo", mode="classic", level="easy")
    assert await levels(stage, 1) == [None, Level.NORMAL, Level.STRONG, Level.NORMAL]
    assert await levels(stage, 2) == [None, Level.EASY, Level.EASY, Level.EASY]


@pytest.mark.slow
async def test_a_computers_level_follows_its_partner_unless_the_host_chose_it(stage):
    (ana,) = await seat(stage, 1)
    await ana.press("Add computer")
    await ana.press("Add computer")
    assert await levels(stage) == [None, Level.NORMAL, Level.STRONG, None]
    await choose(ana, board(stage), "Swap partners")
    assert await levels(stage) == [None, None, Level.STRONG, Level.NORMAL]
    await choose(ana, board(stage), "Players", "Lola: strong", "Lola: expert")
    await stage.person("Bruno").press("Join", board(stage))
    await ana.press("Start", board(stage))
    assert await levels(stage) == [None, None, Level.EASY, Level.STRONG]


async def test_where_solo_play_is_private_it_takes_no_place_in_the_channel(stage):
    stage.surface.shows_solo = False
    ana, *others = (stage.person(f"Player {n}") for n in range(stage.surface.tables_per_channel + 1))
    assert [await person.command("solo") for person in (ana, *others)] == [""] * 6
    await ana.command("leave")
    await ana.press("Rematch", ana.hand())
    assert cards_on(ana.hand()) and not stage.ever_public()
    assert await stage.person("Bea").command("play") == ""
    assert board(stage).button("Join")


async def test_a_lobby_offers_no_invitation_where_other_chats_are_off(tmp_path):
    async with open_stage(tmp_path, open_play=False) as stage:
        await seat(stage, 1)
        assert board(stage).button("Add computer") and not board(stage).button("Invite")


async def test_private_solo_play_needs_no_right_to_post_and_a_second_solo_brings_the_hand_back(stage):
    stage.surface.shows_solo = False
    ana = stage.person("Ana")
    ana.caller = replace(ana.caller, missing=(Permission.SEND_MESSAGES,))
    assert await ana.command("solo") == ""
    cards = cards_on(ana.hand())
    ana.dismiss()
    assert "already sit at table 1" in await ana.command("solo")
    assert cards and cards_on(ana.hand()) == cards
