from itertools import zip_longest

import pytest

from adapters.telegram import LOCALES
from adapters.telegram.command_buttons import AS_TYPED, button_to_repeat, command_in
from adapters.telegram.menu import MENU, typed_name
from adapters.telegram.typed_commands import TypedCommands
from adapters.telegram.typed_options import TypedOptions
from bot.club import COMMANDS
from bot.language.words import LANGUAGES, Languages, Refused
from bot.routing.commands import MODE
from bot.ui.buttons import MAX_BYTES


@pytest.fixture(scope="module")
def languages():
    languages = Languages()
    languages.include(LOCALES)
    return languages


@pytest.fixture(scope="module")
def read(languages):
    return TypedOptions(languages).read


@pytest.mark.parametrize(
    ("command", "typed", "options"),
    [
        ("play", "", {}),
        ("play", "guiñote a dos juegos", {"mode": "guinote", "hands": 2}),
        ("play", "subastao 2 rondas", {"mode": "subastado", "hands": 2}),
        ("play", "guiñote a un coto", {"mode": "guinote", "hands": 3}),
        ("play", "brisca 3", {"mode": "brisca", "players": 3}),
        ("solo", "guiñote para dos", {"mode": "guinote", "players": 2}),
        ("play", "guiñote 3", {"mode": "guinote", "hands": 3}),
        ("play", "brisca 3 2", {"mode": "brisca", "players": 3, "hands": 2}),
        ("play", "2 brisca parejas", {"mode": "brisca", "players": 4, "hands": 2}),
        ("play", "brisca a 3 manos", {"mode": "brisca", "hands": 3}),
        ("play", "cabron 3", {"mode": "cabron", "hands": 3}),
        ("play", "pairs 3", {"mode": "classic", "hands": 3}),
        ("play", "2 4p CABRÓN", {"mode": "cabron", "players": 4, "hands": 2}),
        ("play", "por parejas, sin tute, lenta", {"mode": "classic", "tute": False, "pace": "slow"}),
        ("play", "cabrero 3 jugadores 1 mano", {"mode": "cabrero", "players": 3, "hands": 1}),
        (
            "play",
            "equipes rapide 4j luxe",
            {"mode": "classic", "pace": "quick", "players": 4, "room": "luxury"},
        ),
        ("play", "classic pairs notute pairs", {"mode": "classic", "tute": False}),
        ("solo", "normal", {"level": "normal"}),
        ("solo", "normal experto", {"level": "expert", "pace": "normal"}),
        ("solo", "normal slow", {"level": "normal", "pace": "slow"}),
        ("top", "parejas semana", {"by": "pairs", "period": "week"}),
        ("top", "por parejas hoy", {"mode": "classic", "period": "today"}),
        ("top", "fichas este mes", {"by": "chips", "period": "month"}),
        ("solo", "cabron 4 difícil", {"mode": "cabron", "players": 4, "level": "expert"}),
        ("hand", "please", {}),
        ("join", "a" * 700, {"code": "a" * 600}),
        ("play", "habanero invitar", {"mode": "habanero", "invite": True}),
        ("play", "mano a mano", {"players": 2}),
        ("play", "brisca por parejas", {"mode": "brisca", "players": 4}),
        ("play", "a 2 manos", {"hands": 2}),
        ("play", "mano a mano a tres manos", {"players": 2, "hands": 3}),
        ("play", "cabrón para cuatro, sin tute", {"mode": "cabron", "players": 4, "tute": False}),
        ("solo", "tete a tete en deux manches", {"players": 2, "hands": 2}),
        ("play", "one on one with tute", {"players": 2, "tute": True}),
    ],
)
def test_words_in_any_order_and_language(read, command, typed, options):
    assert read(command, typed) == options


def choices_of(option):
    return [value for value, _ in option.choices] or [True, False]


def test_every_command_fits_a_button_and_comes_back_whole():
    for name, command in COMMANDS.items():
        values = [[None, *(["ABCD-EFGH"] if o.free else choices_of(o))] for o in command.options]
        longest = [max(choices, key=lambda value: len(str(value or ""))) for choices in values]
        for chosen in (longest, *zip_longest(*values)):
            options = {o.name: v for o, v in zip(command.options, chosen, strict=True) if v is not None}
            button = button_to_repeat(name, options)
            assert len(button) <= MAX_BYTES
            assert command_in(button) == (name, options) or (button == AS_TYPED and name not in MENU)
    assert [command_in(forged) for forged in ("hand", "c1:play", "c1:rules:poker", "c1:hand:1")] == [None] * 4


@pytest.mark.parametrize(
    ("typed", "meant"), [("habenero", "habanero"), ("2 cabrn", "cabrón"), ("reglsa", "reglas")]
)
def test_a_slip_gets_the_nearest_word(read, languages, typed, meant):
    with pytest.raises(Refused) as refused:
        read("play", typed)
    assert refused.value.reason(languages["es"]).endswith(f"¿Querías decir «{meant}»?")


def test_every_mode_and_every_name_in_a_menu_is_a_command(languages):
    options = TypedOptions(languages)
    commands = TypedCommands(languages, options)
    for w in (languages[language] for language in LANGUAGES):
        for name in COMMANDS:
            assert commands.read(f"/{typed_name(w, name)}@a_bot", "A_bot", private=False).name == name
        for mode, label in MODE.choices:
            for text in (f"/{mode}", f"/{w(label).replace(' ', '_')}", f"/tute {w(label)}", f"/solo {mode}"):
                assert options.read(*commands.read(text, "a_bot", private=False)) == {"mode": mode}


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("/unirme 7WHA-3A34", "join", "7WHA-3A34"),
        ("/clasificación semana", "top", "semana"),
        ("/tutoriel", "learn", ""),
        ("no pasa nada", "sentence", "no pasa nada"),
    ],
)
def test_what_people_send_in_place_of_a_menus_command(languages, text, name, words):
    commands = TypedCommands(languages, TypedOptions(languages))
    assert commands.read(text, "a_bot", private=True) == (name, words)
    assert text.startswith("/") or commands.read(text, "a_bot", private=False) is None


def test_two_answers_to_one_question(read, languages):
    with pytest.raises(Refused) as refused:
        read("play", "habanero 2 parejas")
    assert refused.value.reason(languages["en"]) == "Choose one: “habanero” or “parejas”."


@pytest.mark.parametrize("typed", ["9", "5p", "expert", "?", "x" * 4000, "2 " * 2000])
def test_what_is_no_option_gets_a_short_message(read, languages, typed):
    with pytest.raises(Refused) as refused:
        read("play", typed)
    assert len(refused.value.reason(languages["fr"])) < 345


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_that_is_suggested_means_its_own_choice(read, languages, language):
    for command in (c for c in COMMANDS.values() if c.options and not any(o.free for o in c.options)):
        with pytest.raises(Refused) as refused:
            read(command.name, "nonsense")
        lines = refused.value.reason(languages[language]).splitlines()[1 : 1 + len(command.options)]
        for option, line in zip(command.options, lines, strict=True):
            values = [read(command.name, word).popitem()[1] for word in line.partition(": ")[2].split(", ")]
            assert values == choices_of(option)
