from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.features.teaching.rulebook import chapters, examples
from bot.features.teaching.rulebook.pages import rules_page
from bot.language.text import plain
from bot.language.words import LANGUAGES, Languages
from bot.model.options import Options
from bot.ui.buttons import Verb, button_id, parse_button
from engine.actions import Bid, Call, Song, Trumps
from engine.auction import Auction
from engine.cards import Card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.result import Verdict, result
from engine.state import Hand, shuffle_and_deal
from engine.tricks import Trick
from tests.engine.family import TABLES
from tests.phone.rules import tables
from tests.rigs.phone import misfits
from tests.rigs.positions import cards

WORDS = Languages()
every_table = pytest.mark.parametrize("options", [pytest.param(o, id=name) for name, o in tables()])


def pages(options, language="en"):
    return [rules_page(WORDS[language], options, n) for n in range(len(chapters(options.rules)))]


def rows_of(options, *titles):
    return [page.scene.rows for page in pages(options) if page.scene.title in titles]


def text_of(mode, players=None, **changes):
    return "\n".join(plain(page.text) for page in pages(replace(Options.usual(mode, players), **changes)))


def dealt(options):
    deal = shuffle_and_deal(
        options.mode, options.players, 0, Random(0), tute=options.tute, house=options.house
    )
    return Hand.start(deal)


def staged(options, *held, stock=()):
    """Oros are trumps, and seat 0, who plays any auction alone, has just taken a trick."""
    hand, spare = dealt(options), [cards("7b")] * (options.players - len(held))
    return replace(
        hand,
        deal=replace(hand.deal, turned=Card(5, examples.TRUMPS)),
        auction=hand.auction and Auction(0, (60, None, None), examples.TRUMPS),
        held=(*held, *spare),
        stock=stock,
        tricks=(Trick(0, (), 0),),
    )


def after(hand, actions):
    for action in actions:
        hand = apply(hand, action)
    return hand


@every_table
def test_the_hand_shown_could_be_dealt(options):
    hand, (own, *stock) = dealt(options), pages(options)[0].scene.rows
    assert len(set(own.cards)) == len(hand.held[0]) and set(own.cards) <= set(options.rules.pack)
    assert bool(stock) == bool(hand.stock) and examples.FACE_UP not in own.cards


@every_table
def test_each_card_shown_beats_the_next_and_scores_its_caption(options):
    ((strong, weak),) = rows_of(options, "The cards")
    suit, blanks = strong.cards + weak.cards, cards("4e 5e")[: options.players - 2]
    assert len(suit) * 4 == len(options.rules.pack)
    assert strong.captions + weak.captions == ("11", "10", "4", "3", "2", *"00000")[: len(suit)]
    for higher, lower, caption in zip(suit, suit[1:], strong.captions + weak.captions, strict=False):
        trick = (lower, higher, *blanks)
        hand = after(staged(options, *((card, Card(7, "b")) for card in trick)), trick)
        assert hand.tricks[-1].winner == 1
        assert sum(hand.points) == int(caption) + options.rules.points(lower)


@every_table
def test_the_ringed_card_takes_the_trick(options):
    ((by_suit, by_trump),) = rows_of(options, "Who takes the trick")
    for row in (by_suit, by_trump):
        hand = after(staged(options, *((card,) for card in row.cards)), row.cards)
        assert row.ringed == (row.cards[hand.tricks[-1].winner],)
    assert (by_suit.ringed[0].suit, by_trump.ringed) == ("c", cards("4o"))


@every_table
def test_the_ringed_cards_are_the_legal_ones(options):
    duties = [p.scene.rows for p in pages(options) if p.scene.rows[-1].label == "You may play"]
    assert bool(duties) == options.rules.duties
    for table, own in duties:
        hand = after(staged(options, *((card,) for card in table.cards), own.cards), table.cards)
        assert own.ringed == legal_actions(hand) != own.cards


def test_only_in_guinote_does_the_sota_beat_the_caballo_or_a_partner_go_free():
    ((_, tute),) = rows_of(Options(), "Follow and beat")
    (_, guinote), (_, relieved) = rows_of(
        Options.usual(Mode.GUINOTE), "Follow and top", "Your partner's trick"
    )
    assert (tute.ringed, guinote.ringed) == (cards("1c 12c"), cards("1c 12c 10c"))
    assert relieved.ringed == cards("1c 5c")


@every_table
def test_the_songs_shown_can_be_sung(options):
    shown = [row for rows in rows_of(options, "Songs") for row in rows]
    assert len(shown) == 2 * options.rules.has_songs
    for row in shown:
        assert Song(row.cards[0].suit, int(row.label[-2:])) in legal_actions(staged(options, row.cards))


@every_table
def test_the_exchanges_shown_are_all_that_there_are(options):
    rows = [row for rows in rows_of(options, "The exchange", "Swapping the seven") for row in rows]
    shown = {(int(row.label.split()[1]), card) for row in rows for card in row.cards}
    trumps = [card for card in options.rules.pack if card.suit is examples.TRUMPS]
    assert shown == {
        (given.rank, card)
        for given in trumps
        for card in trumps
        if Call.SWAP in legal_actions(staged(options, (given,), stock=(card,)))
    }


@every_table
def test_the_points_shown_end_the_hand_as_the_page_says(options, monkeypatch):
    rules, rows = options.rules, pages(options)[-1].scene.rows
    tricks = tuple(Trick(0, (), seat) for seat in range(options.players))
    over = replace(dealt(options), held=((),) * options.players, tricks=tricks)

    def ended(points, **changes):
        monkeypatch.setattr(Hand, "points", tuple(points))
        return result(replace(over, **changes))

    if rules.auction:
        for row, spoken in zip(
            rows, ([Bid(70), Call.PASS, Bid(85)], [Call.PASS] * 2 + [Bid(120)]), strict=True
        ):
            auction = after(dealt(options), (*spoken, Trumps(examples.TRUMPS))).auction
            score = ended((20, 25, 85), auction=auction).score
            assert [int(caption.split()[1].replace("−", "-")) for caption in row.captions] == list(score)
            assert row.label == f"A bid of {auction.highest}, {'made' if score[2] > 0 else 'failed'}"
    elif rules.to_101:
        assert ended(examples.SHORT_OF_101).verdict is Verdict.VUELTAS_FOLLOW
        assert rows[0].captions in (("82", "48"), ("32 buenas", "48 malas"))
    else:
        points, fates = zip(*(caption.split(": ") for caption in rows[0].captions), strict=True)
        assert sum(map(int, points)) == 120 + rules.last_trick_points
        winners = {rules.side(seat) for seat in ended(map(int, points)).winners}
        assert winners == {side for side, fate in enumerate(fates) if fate == "wins"}


@pytest.mark.parametrize("mode", Mode)
def test_every_house_rule_changes_a_page_beyond_the_list_on_the_first(mode):
    usual = replace(Options.usual(mode), hands=2)

    def taught(**changes):
        return [(page.text[1:], page.scene) for page in pages(replace(usual, **changes))[1:]]

    assert all(taught(house=frozenset({rule})) != taught() for rule in mode.house_rules)
    assert (taught(tute=not usual.tute) != taught()) == mode.allows_tute


def test_each_game_is_taught_in_its_own_words_and_without_the_others_rules():
    assert all(word in text_of(Mode.GUINOTE) for word in ("pinta", "arrastre", "matar", "cargar", "coto"))
    assert "partner" not in text_of(Mode.GUINOTE, 2).lower()
    assert "briscas" in text_of(Mode.BRISCA) and "song" not in text_of(Mode.BRISCA)
    assert "twos" in text_of(Mode.BRISCA, 3) and "Partners" in text_of(Mode.BRISCA, 4)
    assert "most points" not in text_of(Mode.HABANERO, house=frozenset({"to_101"})).lower()
    assert "Only the soloist sings" in text_of(Mode.SUBASTADO)
    assert "After 6 hands" in text_of(Mode.SUBASTADO, hands=2)


def test_a_button_carries_any_options():
    for mode, players in TABLES:
        for count in range(len(mode.house_rules) + 1):
            for house in combinations(mode.house_rules, count):
                options = Options(mode, players, count + 1, mode.allows_tute, house=frozenset(house))
                _, arguments = parse_button(rules_page(WORDS["en"], options, 1).buttons[-1][-1].id)
                assert Options.from_words((arguments[0], *arguments[3:])) == options


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_a_phone_in_words_alone(language):
    fullest = (options for name, options in tables() if name.endswith("house"))
    for page in {page for options in fullest for page in pages(options, language)}:
        assert not misfits(replace(page, scene=None)), plain(page.text)


async def test_a_reader_turns_the_pages_in_place_and_changes_game(stage):
    ana = stage.person("Ana")
    await ana.command("rules")
    titles = []
    for label in ("Next", "◀", "◀", "Games", "Guiñote", "For 2", "Games", "Guiñote"):
        await ana.press(label)
        (page,) = ana.sees()
        titles.append(page.text.splitlines()[0])
    assert titles == [
        *("Classic pairs · 2/7", "Classic pairs · 1/7", "Classic pairs · 7/7", "Which game shall I explain?"),
        *("Guiñote · 1/9", "Guiñote · 1/8", "Which game shall I explain?", "Guiñote · 1/8"),
    ]


async def test_the_lobby_opens_the_rules_of_its_own_mode_in_the_readers_language(stage):
    await stage.person("Ana").command("play", mode="cabrero")
    bruno = stage.person("Bruno", language="es")
    await bruno.press("Options")
    await bruno.press("Cómo se juega")
    page = bruno.sees()[-1]
    assert page.private and page.text.startswith("Cabrero · 1/7") and "triunfo" in page.text


async def test_a_hand_and_the_command_open_the_rules_of_the_players_table(stage):
    ana = stage.person("Ana")
    await ana.command("solo", mode="guinote", players=2, tute=True)
    await ana.press("Rules", ana.hand())
    for _ in range(5):
        await ana.press("Next")
    assert "four sotas are a Tute" in ana.sees()[-1].text
    await ana.command("rules")
    assert ana.sees()[-1].text.startswith("Guiñote · 1/8")
    await ana.command("rules", mode="brisca")
    assert ana.sees()[-1].text.startswith("Brisca")


@pytest.mark.parametrize(
    ("posted", "title"),
    [("classic:5:b", "Songs"), ("habanero:6:n", "The exchange"), ("cabrero:6:b", "The middle loses")],
)
async def test_a_button_of_the_first_release_opens_the_same_page(stage, posted, title):
    ana = stage.person("Ana")
    await ana.command("rules")
    await ana.forge(f"t1:rules:{posted}", ana.sees()[-1])
    assert ana.sees()[-1].raw.scene.title == title


@pytest.mark.parametrize(
    "forged",
    [
        *("rules:classic:7:n", "rules:poker:0:n", "rules:classic", "learn:poker", "rules:classic:0:n:4"),
        *("rules:classic:0:n:3:1:1:", "rules:classic:0:n:4:9:1:", "rules:classic:0:n:4:1:1:no"),
    ],
)
async def test_a_page_that_does_not_exist_is_refused(stage, forged):
    ana = stage.person("Ana")
    await ana.command("rules")
    assert await ana.forge(f"t1:{forged}", ana.sees()[-1]) == "I don't know that button."


async def test_a_button_opens_the_rules_of_a_game_that_is_yet_to_be_dealt(stage):
    ana = stage.person("Ana")
    await ana.command("solo", mode="guinote")
    game = Options(Mode.GUINOTE, 2, hands=1, tute=True)
    await ana.forge(button_id(Verb.OPEN_RULES, *game.words), ana.hand())
    assert ana.sees()[-1].raw == rules_page(WORDS["en"], game, 0)
