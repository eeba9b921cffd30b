"""What the screens of play say and offer, case by case."""

from dataclasses import replace
from random import Random

import pytest

from bot.features.daily.table import DAILY
from bot.features.queue.model import QUEUE
from bot.language.text import plain
from bot.language.words import LANGUAGES, Languages, Refused
from bot.model.kinds import Kind
from bot.model.options import Pace
from bot.model.phrases import Phrase
from bot.model.reasons import explain
from bot.screens.advice import advice
from bot.screens.events import cheer, confirmation
from bot.screens.phases import private_screen, public_screen
from bot.screens.plates import plates
from bot.screens.public import nudge_screen
from bot.screens.terms import in_halves
from bot.screens.verdicts import verdict
from bot.tables import play
from bot.tables.viewing import table_view
from bot.tables.waiting import with_deadline
from bot.ui.screen import MAX_NOTICE, Tone
from engine.actions import Bid, Call, Trumps
from engine.cards import Card, Suit
from engine.modes import Mode
from engine.refusals import Reason, Refusal
from engine.result import Result, Verdict
from engine.rules import HouseRule
from tests.rigs.play import NAMES
from tests.rigs.sittings import PLACE, played_on, sitting

WORDS = Languages()
w = WORDS["en"]


def dealt(mode=Mode.CLASSIC, players=4, **changes):
    return sitting(mode, players, Random(1), **({"names": NAMES} | changes))


def own(table, seat=None, **changes):
    return replace(table_view(table, table.taken[table.turn if seat is None else seat].person), **changes)


def labels(screen):
    return [button.label for row in screen.buttons for button in row]


@pytest.fixture(scope="module")
def over():
    *_, table = played_on(dealt(hands=1), Random(1))
    return table


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_and_every_verdict_has_words_of_its_own(language):
    w, view = WORDS[language], own(dealt(), 0)
    rules = view.options.rules
    said = [explain(Refusal(why, Suit.OROS, Card(3, Suit.OROS), 85), rules).reason(w) for why in Reason]
    for why in Verdict:
        ended = replace(view, hands=(replace(view.hand, result=Result((), why)),))
        said.append(verdict(w, ended, NAMES))
    assert len(set(said)) == len(said)
    assert max(map(len, said)) <= MAX_NOTICE
    assert "85" in explain(Refusal(Reason.BID_TOO_LOW, bid=85), rules).reason(w)


@pytest.mark.parametrize(("mode", "word"), [(Mode.GUINOTE, "matar"), (Mode.CLASSIC, "superar")])
def test_a_refusal_names_the_duty_as_that_games_players_do(mode, word):
    refusal = Refusal(Reason.MUST_BEAT, Suit.OROS, Card(3, Suit.OROS))
    assert word in explain(refusal, mode.rules(4)).reason(WORDS["es"])


def test_a_slow_tables_mention_says_which_table():
    quick = own(dealt())
    slow = replace(quick, options=replace(quick.options, pace=Pace.SLOW))
    assert f"at table {slow.id}" in plain(nudge_screen(w, slow, "1").text)
    assert "table" not in plain(nudge_screen(w, quick, "1").text)


def test_an_auction_is_told_step_by_step():
    table, told = dealt(Mode.SUBASTADO, 3), []
    first, second, third = (NAMES[(table.turn + n) % 3] for n in range(3))
    for action in (Bid(60), Call.PASS, Bid(85), Trumps(Suit.COPAS)):
        seat, table = table.turn, play.act(table, action)
        told.append(confirmation(w, own(table, seat)))
        if action is Call.PASS:
            assert (
                f"Auction: 60 ({first}), Pass ({second})." in public_screen(w, table_view(table, PLACE)).alt
            )
            assert [b.label for b in private_screen(w, own(table)).buttons[0]][:2] == ["Pass", "65"]
    assert told == [
        f"You bid 60. {second} to bid.",
        f"You pass. {third} to bid.",
        "You bid 85. The auction is yours: name trumps.",
        "Trumps are copas. You lead.",
    ]
    assert cheer(WORDS["es"], own(table)) == ("¡Pintan copas!", f"🎯 {third} juega a 85.")


def test_the_third_deal_with_no_bid_counts():
    table, verdicts = dealt(Mode.SUBASTADO, 3), []
    for _ in range(3):
        for _ in range(3):
            table = play.act(table, Call.PASS)
        screen = public_screen(w, table_view(table, PLACE))
        assert labels(screen) == ["Next hand"]
        verdicts.append(screen.scene.verdict)
        table = play.deal_next(table, Random(1))
    assert verdicts[:2] == ["The cards are dealt again"] * 2 and "the hand counts" in verdicts[2]
    assert "Hand 2/6" in private_screen(w, own(table)).scene.words.title


def test_guinote_counts_in_malas_and_buenas_and_other_games_to_101_do_not():
    def points(table):
        view = own(table)
        vueltas = replace(view, hands=(replace(view.hand, points=(82, 50), carried=(82, 50)),))
        return private_screen(WORDS["es"], vueltas).alt

    assert "Ana + Carla: 32 buenas · Bruno + Dani: 50 malas" in points(dealt(Mode.GUINOTE))
    assert "Ana + Carla: 82 · Bruno + Dani: 50" in points(dealt(house=frozenset({HouseRule.TO_101})))


@pytest.mark.parametrize(
    ("mode", "house", "cheered"),
    [(Mode.BRISCA, (), False), (Mode.HABANERO, (), False), (Mode.HABANERO, (HouseRule.FOLLOW_TRUMPS,), True)],
)
def test_a_trump_lead_is_an_arrastro_only_where_it_binds(mode, house, cheered):
    view = own(dealt(mode, 2, house=frozenset(house)))
    led = replace(view, hands=(replace(view.hand, trick=(Card(4, view.hand.trumps),)),))
    assert cheer(w, led)[0] == "¡Arrastro!" * cheered


def test_a_newcomer_is_told_what_the_cards_are_worth():
    new, seasoned, guinote = (
        private_screen(w, own(table)) for table in (dealt(matches=2), dealt(matches=3), dealt(Mode.GUINOTE))
    )
    assert new.scene.words.worth and "a caballo 3" in new.alt and "a sota 3" in guinote.alt
    assert not seasoned.scene.words.worth and "worth" not in seasoned.alt


def test_alone_there_is_a_hint_and_no_clock_phrase_or_next_chair():
    alone, together = (next(t for t in played_on(dealt(people=n), Random(1)) if t.turn == 0) for n in (1, 2))
    for table, with_people in ((alone, False), (together, True)):
        hand, public = private_screen(w, own(table)), public_screen(w, table_view(table, PLACE))
        assert "Rules" in labels(hand)
        assert ("💡 Hint" in labels(hand)) != with_people
        assert ("💬 Say" in labels(hand)) == ("Next chair" in labels(public)) == with_people
        assert any(span.until for span in (*hand.text, *public.text)) == with_people
    assert not any("Hint" in label for label in labels(private_screen(w, own(alone, kind=DAILY))))
    assert labels(public_screen(w, replace(table_view(together, PLACE), kind=QUEUE))) == ["🃏 My hand"]


def test_a_phrase_and_a_card_chosen_ahead_show():
    table = dealt()
    view = own(table, table.turn - 1)
    card, seats = view.hand.cards[0], (replace(view.seats[0], said=Phrase.VAMOS), *view.seats[1:])
    screen = private_screen(w, replace(view, next_card=card, seats=seats))
    assert screen.scene.plates[0].said == "¡Vamos!" and "Ana: ¡Vamos!" in screen.alt
    assert screen.scene.chosen == card and "is your next card" in plain(screen.text)
    assert [b.id.split(":")[-1] for row in screen.buttons for b in row if b.tone is Tone.GREEN] == [str(card)]


@pytest.mark.parametrize(
    ("mode", "players", "people", "speakers"),
    [
        (Mode.CLASSIC, 4, 4, []),
        (Mode.CLASSIC, 4, 3, [1]),
        (Mode.CLASSIC, 4, 2, [0, 1]),
        (Mode.SUBASTADO, 3, 2, []),
        (Mode.CABRON, 3, 3, [0, 1, 2]),
    ],
)
def test_partners_have_no_phrases(mode, players, people, speakers):
    table = dealt(mode, players, people=people)
    assert [n for n in range(people) if "💬 Say" in labels(private_screen(w, own(table, n)))] == speakers
    for number in set(range(people)) - set(speakers):
        with pytest.raises(Refused):
            play.say(table, number, Phrase.ARRASTRO)


def test_a_duty_names_the_card_to_beat_in_words():
    view = own(dealt())
    cards, led = (Card(12, Suit.OROS), Card(4, Suit.OROS)), Card(10, Suit.OROS)
    follows = replace(view, hands=(replace(view.hand, cards=cards, legal=cards[:1], trick=(led,)),))
    assert advice(WORDS["es"], follows) == "Supera la sota de oros."


def test_one_point_is_singular_in_guinote():
    rules = Mode.GUINOTE.rules(4)
    said = [in_halves(WORDS["es"], rules, points) for points in (0, 1, 50, 51, 52)]
    assert said == ["0 malas", "1 mala", "50 malas", "1 buena", "2 buenas"]


def test_a_game_of_guinote_is_a_juego_and_never_a_partida():
    table = next(t for t in played_on(dealt(Mode.GUINOTE, hands=3), Random(1)) if any(t.match.tally))
    screen = public_screen(WORDS["es"], table_view(table, PLACE))
    assert "el juego" in screen.scene.headline and "partida" not in plain(screen.text) + screen.alt


def test_a_redeal_is_announced_with_its_true_time():
    table = dealt(Mode.SUBASTADO, 3)
    for _ in range(3):
        table = play.act(table, Call.PASS)
    assert with_deadline(None, table, 100, 0).deadline == 105
    assert "dealt in 5 s" in plain(public_screen(w, table_view(table, PLACE)).text)


def test_whoever_has_left_since_played_the_earlier_hand_themselves():
    second = next(t for t in played_on(dealt(Mode.HABANERO, 2), Random(1)) if t.hand_number == 2)
    earlier = table_view(play.leave(second, 0), PLACE, hand=1)
    assert [plate.computer for plate in plates(w, earlier)] == [False, False]


def test_the_result_is_whole_once(over):
    beside, alone = (private_screen(w, own(over, 0, has_display=shown)) for shown in (True, False))
    assert beside.scene is None and "win the match" in plain(beside.text) and "Rematch" in labels(beside)
    assert alone == public_screen(w, table_view(over, PLACE)) and alone.scene


def test_a_rematch_shows_its_stake_and_is_offered_only_where_there_is_one(over):
    view = table_view(over, PLACE)
    assert labels(public_screen(w, replace(view, stake=1000)))[0] == "Rematch · 1,000 🪙"
    assert labels(public_screen(w, replace(view, kind=Kind("without a rematch")))) == ["Review"]


def test_in_words_alone_nothing_is_said_twice(over):
    for table in (dealt(), over):
        view = own(table, 0)
        screen = private_screen(w, replace(view, choices=replace(view.choices, words_only=True)))
        whole = f"{plain(screen.text)}\n{screen.alt}"
        assert whole.count("to play") + whole.count("Your turn") + whole.count("win the match") == 1
        assert "Ana + Carla: " in whole


def test_a_name_that_no_picture_can_draw_still_names_its_player(over):
    table = dealt(names=("🦊", "🦊🦊", "🦊🦊🦊", "🦊🦊🦊🦊"))
    words = public_screen(w, table_view(table, PLACE)).scene.words
    assert (words.turn, words.holder) == ("Fox to play", "held by Fox")
    foxes = replace(over, seats=table.seats)
    assert public_screen(w, table_view(foxes, PLACE)).scene.headline == "Fox and Fox win the match"


def test_a_match_to_two_cotos_says_who_has_one():
    tables = played_on(dealt(Mode.GUINOTE, 2, hands=1, house=frozenset({HouseRule.TWO_COTOS})), Random(1))
    won = next(table for table in tables if any(table.match.cotos))
    sums, hand = public_screen(w, table_view(won, PLACE)), private_screen(w, own(next(tables)))
    assert sums.scene.headline.endswith("wins a coto") and "Next hand" in labels(sums)
    assert "Cotos (first to 2): {} – {} · games: 0 – 0".format(*won.match.cotos) in hand.alt
    assert [plate.has_coto for plate in hand.scene.plates] == list(map(bool, won.match.cotos))
