import pytest

from bot.language.text import plain
from bot.language.words import LANGUAGES, Languages
from bot.model.names import MODE_NAMES
from bot.teaching import examples
from bot.teaching.lessons import lessons
from bot.teaching.rules import TAUGHT, rules_page
from bot.ui.screen import MAX_ALT, MAX_TEXT
from engine.cards import DECK
from engine.modes import Mode
from engine.result import cabrero_losers
from engine.songs import exchange_card
from engine.tricks import duty, winning_card
from tests.rigs.positions import legal, position

WORDS = Languages()


def rows_of(mode, title):
    scenes = (lesson(WORDS["en"], mode).scene for lesson in lessons(mode))
    return next(scene.rows for scene in scenes if scene.title == title)


@pytest.mark.parametrize("mode", TAUGHT)
def test_the_hand_shown_is_one_that_the_mode_deals(mode):
    (row,) = rows_of(mode, MODE_NAMES[mode])
    assert len(set(row.cards)) in {mode.hand_size(players) for players in mode.player_counts}


def test_the_cards_are_shown_strongest_first_with_their_points():
    strong, weak = rows_of(Mode.CLASSIC, "The cards")
    assert [card.strength for card in strong.cards + weak.cards] == list(range(9, -1, -1))
    assert strong.captions + weak.captions == ("11", "10", "4", "3", "2", "0", "0", "0", "0", "0")


def test_the_text_alone_gives_the_values_and_says_what_a_tute_is():
    text = "".join(plain(lesson(WORDS["en"], Mode.CLASSIC).text) for lesson in lessons(Mode.CLASSIC))
    assert "Ace (1): 11 points\nThree (3): 10 points\nRey (12): 4 points\nCaballo (11): 3 points" in text
    assert "four reyes or all four caballos are a Tute" in text


@pytest.mark.parametrize("mode", TAUGHT)
def test_the_ringed_card_takes_the_trick(mode):
    for row in rows_of(mode, "Who takes the trick"):
        assert len(row.cards) in mode.player_counts
        assert row.ringed == (winning_card(row.cards, examples.TRUMPS),)


@pytest.mark.parametrize("title", ["Follow and beat", "When you can't follow"])
@pytest.mark.parametrize("mode", TAUGHT)
def test_the_ringed_cards_are_the_legal_ones(mode, title):
    table, hand = rows_of(mode, title)
    assert len(table.cards) < min(mode.player_counts)
    assert not set(table.cards) & set(hand.cards)
    assert hand.ringed == duty(hand.cards, table.cards, examples.TRUMPS)[0]


def test_the_songs_shown_can_be_sung():
    for row, call in zip(rows_of(Mode.CLASSIC, "Songs and Tute"), ("40", "20e", "tute"), strict=True):
        hand = position(f"""
            mode    habanero
            trumps  {examples.TRUMPS}
            taken   0:
            seat 0  {" ".join(map(str, row.cards))}
            seat 1  {" ".join(["4b", "5b", "6b", "7b"][: len(row.cards)])}
        """)
        assert legal(hand).split()[0] == call
        assert call.rstrip("e") in row.label.lower()


def test_the_exchanges_shown_are_all_that_there_are():
    rows = rows_of(Mode.HABANERO, "The exchange")
    shown = {card: int(row.label.split()[1]) for row in rows for card in row.cards}
    trumps = (card for card in DECK if card.suit is examples.TRUMPS)
    assert shown == {card: given.rank for card in trumps if (given := exchange_card(card))}


def test_the_cabrero_scores_shown_make_a_hand_that_the_middle_loses():
    (row,) = rows_of(Mode.CABRERO, "The middle loses")
    scores = [int(caption.partition(":")[0]) for caption in row.captions]
    losers, _ = cabrero_losers(scores, range(3), sang=False)
    assert sum(scores) == 130
    assert {seat for seat, caption in enumerate(row.captions) if caption.endswith("loses")} == losers


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_a_message_and_is_in_the_readers_language(language):
    for mode in TAUGHT:
        for number in range(len(lessons(mode))):
            page, english = (rules_page(WORDS[spoken], mode, number) for spoken in (language, "en"))
            assert len(plain(page.text)) <= MAX_TEXT * 2 // 3
            assert 0 < len(page.alt) <= MAX_ALT
            assert (page.text == english.text) == (language == "en")


async def test_a_reader_turns_the_pages_in_place_and_changes_mode(stage):
    ana = stage.person("Ana")
    await ana.command("rules")
    titles = []
    for label in ("Next", "Back", "Back", "Next", "Habanero", "Back"):
        await ana.press(label)
        (page,) = ana.sees()
        titles.append(page.text.splitlines()[0])
    assert titles == [
        "Classic pairs · 2/6 · The cards",
        "Classic pairs · 1/6",
        "Classic pairs · 6/6 · Songs and Tute",
        "Classic pairs · 1/6",
        "Habanero · 1/7",
        "Habanero · 7/7 · The exchange",
    ]


async def test_the_lobby_opens_the_rules_of_its_own_mode_in_the_readers_language(stage):
    await stage.person("Ana").command("play", mode="cabrero")
    bruno = stage.person("Bruno", language="es")
    await bruno.press("Rules")
    page = bruno.sees()[-1]
    assert page.private and page.text.startswith("Cabrero · 1/7") and "triunfo" in page.text


@pytest.mark.parametrize("forged", ["rules:classic:6:n", "rules:poker:0:n", "rules:classic", "learn"])
async def test_a_page_that_does_not_exist_is_refused(stage, forged):
    ana = stage.person("Ana")
    await ana.command("rules")
    assert await ana.forge(f"t1:{forged}", ana.sees()[-1]) == "I don't know that button."


async def test_the_greeting_says_how_to_start_as_the_platform_writes_it(stage):
    typed = {"play": "/tute play", "solo": "/tute solo", "rules": "/tute rules"}
    greeting = await stage.club.community_joined(stage.place, "es-ES", typed)
    assert all(command in plain(greeting.text) for command in typed.values())
    ((rules,),) = greeting.buttons
    assert rules.label == "Reglas"
    assert (await stage.club.press(stage.person("Ana").caller, rules.id)).page.scene
