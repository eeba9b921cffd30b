"""The home screen."""

from dataclasses import replace

import pytest

from bot.club import COMMANDS
from bot.language.text import plain
from bot.language.words import Languages, Refused
from bot.routing.feature import Feature
from bot.routing.sentences import read_sentence
from bot.runtime.clock import DAY
from bot.store import communities
from bot.ui.buttons import Verb, parse_button
from bot.ui.reply import Notice
from tests.rigs.across import alone, far
from tests.rigs.bare import open_stage
from tests.rigs.play import cards_on, in_turn, start
from tests.rigs.watching import stored

FRONT = ["Play", "Invite a friend", "Today's deal", "My games", "More"]


def labels(seen):
    return [button.label for button in seen.buttons]


async def page_after(person, *taps, **options):
    await person.command("help", **options)
    for label in taps:
        await person.press(label, person.sees()[-1])
    return person.sees()[-1]


async def buttons_within(person, taps):
    """The verb and arguments of every button that is so many taps from the home screen, the last included."""
    found, pages = set(), [await page_after(person)]
    for _ in range(taps):
        new = {button.id: page for page in pages for button in page.buttons if button.id not in found}
        found |= new.keys()
        pages = []
        for button, page in new.items():
            verb, arguments = parse_button(button)
            if verb == Verb.HOME and arguments[0] != "claim":
                await person.forge(button, page)
                pages.append(person.sees()[-1])
    return set(map(parse_button, found))


async def test_every_command_and_every_game_is_within_three_taps(stage):
    ana = stage.person("Ana", moderator=True)
    await ana.command("solo")
    near = await buttons_within(ana, 3)
    run = {arguments[0] for verb, arguments in near if verb == Verb.SHORTCUT}
    claimed = {arguments[1] for _, arguments in near if arguments[0] == "claim"}
    assert (Verb.HAND, ("1",)) in near
    assert COMMANDS.keys() - run - claimed == {"help", "hand"}
    modes = {mode for mode, _ in COMMANDS["solo"].options[0].choices}
    assert {arguments[1] for verb, arguments in near if arguments[0] == "solo"} == modes


@pytest.mark.parametrize("where", ["group", "private", "closed group"])
async def test_no_button_that_is_offered_is_refused(stage, where):
    async def newcomer():
        return await alone(stage, "Ana") if where == "private" else stage.person("Ana")

    if where == "closed group":
        community = await communities.enter(stage.club.db, stage.place)
        async with stage.club.db.transaction() as tx:
            await communities.save(tx, replace(community, open_play=False, chips=False))
    stage.surface.tables_per_channel = 25
    for verb, arguments in sorted(await buttons_within(await newcomer(), 2)):
        if arguments[0] != "today":  # never refused, and picking its deal takes seconds
            reply = await stage.club.press((await newcomer()).caller, ":".join(("t1", verb, *arguments)))
            assert type(reply).__name__ != "Rejection", (arguments, reply)


async def test_the_greeting_is_the_home_screen_and_says_how_to_get_it_back(stage):
    typed = {"play": "/tute jugar", "help": "/tute ayuda"}
    greeting = await stage.club.community_joined(stage.place, "es-ES", typed)
    assert all(command in plain(greeting.text) for command in typed.values())
    home = await page_after(stage.person("Ana", language="es"))
    assert [button.label for row in greeting.buttons for button in row] == labels(home)[:5]


async def test_the_days_chips_are_claimed_once_from_the_front_page(stage):
    ana = stage.person("Ana")
    old = await page_after(ana)
    assert labels(old) == [*FRONT, "🪙 Today's chips"]
    await ana.press("chips", old)
    assert "1,200" in ana.sees()[-1].text and labels(ana.sees()[-1]) == FRONT
    await ana.press("chips", old)
    assert "You have had today's chips" in ana.sees()[-1].text
    await stage.advance(DAY)
    assert (await page_after(ana)).button("chips")


async def test_a_new_features_command_appears_by_itself(stage):
    async def wave(request):
        return Notice("Hello")

    stage.club.add_feature("waving", Feature(commands={"wave": wave}))
    ana = stage.person("Ana")
    assert await ana.press("Wave", await page_after(ana, "More")) == "Hello"


async def test_a_shortcut_is_checked_as_its_command_would_be(stage):
    async def refuse_some(request, asked):
        if asked in ("daily", "play"):
            raise Refused("Not here.")

    ana = stage.person("Ana")
    stage.club.add_feature("strict", Feature(check_request=refuse_some))
    assert "Not here." in (await page_after(ana, "chips")).text
    assert await ana.press("With friends", await page_after(ana, "Play")) == "Not here."


async def test_my_games_leads_to_the_hand_and_tells_of_other_chats_without_names(stage):
    mover = in_turn(await start(stage, 2, mode="habanero"))
    assert "your turn" in (await page_after(mover)).text
    assert "👉 Table 1 · Habanero" in (await page_after(mover, "My games")).text
    assert cards_on(await page_after(mover, "My games", "Table 1"))
    elsewhere = stage.person(mover.name, person_id=mover.id, place=replace(stage.place, community="2"))
    listed = await page_after(elsewhere, "My games")
    assert listed.text.startswith("In other chats: 1") and not listed.button("Table 1")


async def test_leaving_from_the_home_screen_asks_first(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    assert (await page_after(ana, "My games", "Leave my table", "Back")).button("Table 1")
    assert (await stored(stage)).ending is None
    await page_after(ana, "My games", "Leave my table", "Leave my table")
    assert (await stored(stage)).ending


async def test_many_games_come_in_pages(stage):
    ana = stage.person("Ana")
    for number in range(5):
        await stage.person("Ana", person_id=ana.id, place=replace(stage.place, channel=str(number))).command(
            "solo"
        )
    pages = [await page_after(ana, "My games", *["More tables"] * turns) for turns in range(3)]
    assert [sum(label.startswith("Table") for label in labels(page)) for page in pages] == [4, 1, 4]


async def test_inviting_twice_gives_one_table_that_a_stranger_can_join(stage):
    ana, bea = await alone(stage, "Ana"), await far(stage, "Bea")
    first, second = [await page_after(ana, "Invite a friend") for _ in range(2)]
    assert first.text == second.text and await stored(stage, 2) is None
    await bea.command("join", code=second.text)
    await ana.press("Go to my table", second)
    assert len((await stored(stage)).attending) == 2 and ana.hand().button("Start")


async def test_where_nobody_could_come_no_invitation_is_offered(tmp_path):
    async with open_stage(tmp_path, open_play=False) as stage:
        assert not (await page_after(await alone(stage, "Ana"))).button("Invite")


async def test_one_games_page_starts_that_game(stage):
    await page_after(stage.person("Ana"), "With computers", mode="guinote")
    assert (await stored(stage)).options.mode == "guinote"


@pytest.mark.parametrize(
    "forged",
    [
        "home",
        "home:x",
        "home:games:x",
        "home:sure:solo",
        "home:claim:solo",
        "home:pick:x",
        "go",
        "go:help",
        "go:solo:x",
    ],
)
async def test_a_forged_button_does_nothing(stage, forged):
    ana = stage.person("Ana")
    assert await ana.forge(f"t1:{forged}", await page_after(ana)) == "I don't know that button."
    assert await stored(stage) is None


async def test_a_shortcut_gives_no_moderators_power(stage):
    ana = stage.person("Ana")
    more = await page_after(ana, "More")
    assert not more.button("Settings") and "moderator" in await ana.forge("t1:go:settings", more)


@pytest.mark.parametrize(
    ("text", "command", "options"),
    [
        ("quiero jugar al guiñote", "help", {"mode": "guinote"}),
        ("¿Una BRISCA por parejas?", "help", {"mode": "brisca"}),
        ("tute cabrón", "help", {"mode": "cabron"}),
        ("un subastao", "help", {"mode": "subastado"}),
        ("on joue au tute ?", "help", {"mode": "classic"}),
        ("por parejas", "help", {"mode": "classic"}),
        ("por favor, no pasa nada", "help", {}),
        ("7wha-3a34", "join", {"code": "7WHA-3A34"}),
        ("¡Echemos una partida: Brisca! El código es 7WHA-3A34.", "join", {"code": "7WHA-3A34"}),
    ],
)
def test_a_plain_sentence(text, command, options):
    assert read_sentence(text, Languages()) == (command, options)
