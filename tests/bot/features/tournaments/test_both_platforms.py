"""Tournaments through Discord and Telegram, with one bot on both."""

from pathlib import Path

import pytest

from adapters.telegram import LOCALES
from adapters.telegram.typed_options import TypedOptions
from bot.features import tournaments
from bot.features.tournaments.model import CalledOff
from bot.language.words import Languages
from bot.runtime.clock import HOUR, MINUTE
from tests.rigs.both import open_stage
from tests.rigs.clock import START
from tests.rigs.play import cards_on
from tests.rigs.sketches import Sketcher
from tests.rigs.tournaments import board_of, hand_of, page, purses, sign_up, state, through_more
from tests.rigs.watching import stored
from tests.scenarios.test_across_platforms import invitation_of


@pytest.fixture
async def both(tmp_path):
    async with open_stage(tmp_path, painter=Sketcher()) as opened:
        yield opened


@pytest.mark.slow
async def test_a_tournaments_link_signs_up_in_one_tap_and_its_tables_get_threads(both):
    discord = both.discord
    await discord.allow(create_public_threads=True)
    ana, bea, cruz = (discord.person(name) for name in ("Ana", "Bea", "Cruz"))
    dani = both.telegram.person("Dani").in_private()
    await ana.command("tournament", mode="brisca", players=2)
    for person in (ana, bea, cruz):
        await person.press("Join")
    await ana.press("Invite")
    await dani.open_link(invitation_of(ana)[1])
    await ana.press("Start")
    tables = [await stored(both, number) for number in (1, 2)]
    threads = {int(display.place.channel) for table in tables for display in table.displays}
    assert len(threads - {discord.channel}) == 2
    assert all(discord.public(thread)[0].button("My hand") for thread in threads)
    await dani.press("My hand")
    assert cards_on(dani.hand())


@pytest.mark.slow
async def test_a_sentence_on_telegram_sets_the_game_the_name_and_the_time(both):
    olga = both.telegram.person("Olga", language="es")
    await olga.type('/torneo "Copa del viernes" guiñote por parejas a dos cotos cada viernes 21:00')
    if olga.sees()[-1].button("Madrid") is None:  # a command that is not in the menu is answered on a tap
        await olga.press(olga.sees()[-1].buttons[0].label, olga.sees()[-1])
    await olga.press("Madrid")
    t = await state(both)
    assert (t.name, t.options.mode, t.options.players, t.weekly) == ("Copa del viernes", "guinote", 4, True)
    assert t.options.rules.two_cotos and t.starts_at == START + 44 * HOUR and await state(both, 2) is None
    assert (
        "Copa del viernes" in board_of(both.telegram).text and "21:00 Madrid" in board_of(both.telegram).text
    )


async def test_discords_options_do_the_same_and_the_spreadsheet_arrives_in_private(both):
    discord = both.discord
    organiser, people = await sign_up(
        discord, 3, name="@everyone *Cup*", when="tomorrow 9pm Canarias", rounds=3
    )
    assert (
        "@everyone *Cup*" in board_of(discord).text.replace("\u200b", "") and not board_of(discord).mentions
    )
    assert (await state(both)).starts_at == START + 45 * HOUR
    await organiser.press("Start", board_of(discord))
    await through_more(discord, people[0], "Spreadsheet")
    assert "Ana" in page(people[0]).document.decode("utf-8-sig")


@pytest.mark.slow
async def test_telegram_notifies_all_eight_of_the_check_in_and_the_sign_up_ends_with_the_bots_removal(both):
    telegram = both.telegram
    organiser, people = await sign_up(telegram, 8, mode="brisca")
    await organiser.press("More", board_of(telegram))
    await organiser.press("+1 h")
    await both.advance(45 * MINUTE)
    assert {who for seen in telegram.public() for who in seen.mentions} == {person.id for person in people}
    await telegram.kick()
    assert (await state(both)).called_off is CalledOff.CHAT_LOST


@pytest.mark.parametrize(
    ("typed", "options"),
    {
        "liga parejas guiñote": {"format": "league", "mode": "guinote", "players": 4},
        "guiñote viernes 21:00": {"mode": "guinote", "when": "viernes 21:00"},
        "mañana 4 pm brisca 2 Buenos Aires": {
            "mode": "brisca",
            "players": 2,
            "when": "mañana 4 pm Buenos Aires",
        },
        "suizo 5 rondas 3 de enero a las 3": {"format": "swiss", "rounds": 5, "when": "3 de enero a las 3"},
        "habanero 2 manos en 2 horas": {"mode": "habanero", "hands": 2, "when": "en 2 horas"},
        "ligue « Hiver » 3 jours": {"format": "league", "name": " Hiver ", "days": 3},
        "weekly sat 9pm": {"weekly": True, "when": "sat 9pm"},
    }.items(),
)
def test_typed_words_are_shared_out_among_the_options(typed, options):
    languages = Languages()
    for locales in (LOCALES, Path(tournaments.__file__).with_name("locales")):
        languages.include(locales)
    assert TypedOptions(languages).read("tournament", typed) == options


@pytest.mark.parametrize("started", [False, True])
async def test_a_deleted_discord_channel_cancels_it_and_returns_the_members_stakes(both, started):
    discord = both.discord
    organiser, _ = await sign_up(discord, 3, mode="brisca", room="tourist")
    await discord.delete(board_of(discord))
    if started:
        await organiser.press("Start", board_of(discord))
    await discord.delete_channel()
    assert (await state(both)).called_off is CalledOff.CHAT_LOST and set(purses(both).values()) == {1000}


@pytest.mark.slow
async def test_on_telegram_the_hand_command_finds_a_private_table_after_a_restart(both):
    organiser, people = await sign_up(both.telegram, 4, mode="brisca")
    await organiser.press("Start", board_of(both.telegram))
    await both.restart()
    for person in people:
        assert "not at a table" not in await person.command("hand")
        assert cards_on(hand_of(person))


@pytest.mark.parametrize(
    "words", ["brisca viernes 21:00 Madrid", "brisca cada viernes 21:00 Madrid", "brisca"]
)
async def test_a_command_typed_in_a_telegram_group_opens_one_tournament_and_is_not_refused(both, words):
    olga = both.telegram.person("Olga")
    await olga.type(f"/torneo {words}")
    for seen in olga.sees():
        for button in (button for button in seen.buttons if not button.id.startswith("t1:")):
            assert "still signing up" not in await olga.press(button.label, seen)
    assert await state(both) and await state(both, 2) is None
