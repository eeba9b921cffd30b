from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from engine.cards import DECK, Card, Suit
from engine.modes import Mode
from engine.view import view_of
from render import png
from render.canvas import Canvas, Kit
from render.cards import card_box, draw_card
from render.painter import Painter, card_spots
from render.palette import Ink, colours
from render.pictures import private
from render.scenes import Cloth, Plate, slots_of
from tests.render.samples import PLATES, TABLES, other_scenes, positions, profile, sums, table

PAPER, GOLD, RED = (255, 250, 236), (245, 189, 47), (204, 43, 46)
KIT = Kit()


@pytest.fixture(scope="module")
def painter():
    return Painter()


def opened(data):
    Image.open(BytesIO(data)).verify()  # checks every chunk's checksum
    return Image.open(BytesIO(data)).convert("RGB")


def assert_fit_for_a_phone(data):
    width, height = opened(data).size
    assert width <= 1280
    assert 0.95 <= width / height <= 5 / 3
    assert len(data) <= 150_000


def mid_hand(mode, players, seed=1):
    hands = (hand for later in range(9) for hand in positions(mode, players, seed + later))
    return next(hand for hand in hands if len(hand.tricks) == 2 and len(hand.trick) == players - 1)


def redealt(hand, seat, rng):
    """The same hand with every card that `seat` can't see somewhere else."""

    def hidden(card):
        return (
            card != hand.deal.turned
            and card not in hand.stock[-1:]
            and (seat is None or card not in hand.held[seat])
        )

    unseen = [card for pile in (*hand.held, hand.stock) for card in pile if hidden(card)]
    moved = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    *held, stock = (tuple(moved.get(card, card) for card in pile) for pile in (*hand.held, hand.stock))
    return replace(hand, held=tuple(held), stock=stock)


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_every_stage_of_a_hand_fits_a_phone(painter, mode, players):
    hands = list(positions(mode, players, 2))
    for hand in (*hands[::29], hands[-1]):
        for seat in (None, hand.turn or 0):
            assert_fit_for_a_phone(painter.paint(table(hand, seat, cheer="¡Arrastro!" * (seat is None))))


def test_every_other_scene_fits_a_phone(painter):
    for scene in other_scenes():
        assert_fit_for_a_phone(painter.paint(scene))


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_redealing_unseen_cards_changes_no_byte(painter, mode, players):
    hand = mid_hand(mode, players)
    for seat in (None, *range(players)):
        other = redealt(hand, seat, Random(5))
        assert other.held != hand.held
        assert painter.paint(table(other, seat)) == painter.paint(table(hand, seat))
    assert painter.paint(table(redealt(hand, 1, Random(5)), 0)) != painter.paint(table(hand, 0))


@pytest.mark.parametrize(("mode", "players"), [(Mode.CLASSIC, 4), (Mode.CABRON, 3)])
def test_the_hand_lies_like_its_buttons_with_only_legal_cards_bright(painter, mode, players):
    hand = mid_hand(mode, players)
    view = view_of(hand, hand.turn)
    picture = opened(painter.paint(table(hand, hand.turn)))
    seen, spots = [], card_spots(table(hand, hand.turn))
    assert list(spots) == sorted(spots, key=lambda spot: (spot[1], spot[0]))
    assert card_spots(table(hand)) == ()
    for left, top, _, height in spots:
        x, y = round(left * picture.width), round((top + height) * picture.height) - 14
        edge, ring = picture.getpixel((x + 2, y)), picture.getpixel((x - 4, y))
        assert (edge == PAPER) == (ring == GOLD)
        seen.append("legal" if edge == PAPER else "dimmed" if min(edge) > 150 else "empty")
    assert seen == [
        "empty" if c is None else "legal" if c in view.legal else "dimmed" for c in slots_of(view)
    ]
    assert len(set(seen)) == 3


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_cards_are_whole_and_large_in_at_most_two_rows(painter, mode, players):
    scene = table(next(positions(mode, players, 0)), 1)  # not in turn, so no card is ringed
    picture, boxes = opened(painter.paint(scene)), private.slot_boxes(scene.view)
    assert len({box.y for box in boxes}) <= 2
    assert {box.width for box in boxes} == {{3: 208, 6: 144, 8: 144, 10: 130, 12: 118}[len(boxes)]}
    assert boxes[0].x == pytest.approx(picture.width - boxes[-1].right, abs=1)
    for card, box in zip(scene.view.cards, boxes, strict=True):
        assert picture.crop(inside(box)).tobytes() == alone(card, box.width).tobytes()


def inside(box):
    """A card within its frame, which is where its figure is."""
    margin = box.width // 16
    return box.x + margin, box.y + margin, box.right - margin, box.bottom - margin


def alone(card, width):
    canvas, box = Canvas.blank(KIT, 300, 400), card_box(10, 10, width)
    draw_card(canvas, card, box, Ink.PANEL)
    return opened(png.encode(canvas.rows, colours(Cloth.PASSPORT))).crop(inside(box))


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_no_label_lies_over_a_figure(painter, mode, players):
    plain = table(next(positions(mode, players, 0)), 0)
    plates = tuple(replace(plate, role="pareja", said="¡Vamos!") for plate in plain.plates)
    labelled = replace(plain, plates=plates, words=replace(plain.words, worth="pts"))
    before, after = opened(painter.paint(plain)), opened(painter.paint(labelled))
    assert before.crop((0, 340, 800, 800)) != after.crop((0, 340, 800, 800))
    for box in private.slot_boxes(plain.view):
        assert before.crop(inside(box)) == after.crop(inside(box))


@pytest.mark.parametrize("seat", [None, 0])
def test_the_last_trick_shows_who_played_each_card(painter, seat):
    scene = table(mid_hand(Mode.CLASSIC, 4), seat)
    *earlier, last = scene.view.tricks
    by_others = last._replace(leader=(last.leader + 1) % 4)
    assert painter.paint(scene) != painter.paint(
        replace(scene, view=replace(scene.view, tricks=(*earlier, by_others)))
    )


@pytest.mark.parametrize("players", [3, 4])
def test_the_turn_goes_round_anticlockwise(painter, players):
    def gold_plate(hand):
        picture = opened(painter.paint(table(hand))).crop((0, 60, 800, 800)).reduce(8)
        gold = ImageChops.difference(picture, Image.new("RGB", picture.size, GOLD)).convert("L")
        left, top, right, bottom = gold.point(lambda away: away == 0).getbbox()
        return (left + right) / 2, (top + bottom) / 2

    start = next(positions(Mode.CABRON, players, 0))
    bottom, right, *_, left = (gold_plate(replace(start, leader=seat)) for seat in range(players))
    assert left[0] < bottom[0] < right[0]
    assert bottom[1] > max(left[1], right[1])


@pytest.mark.parametrize(("mode", "players"), [(Mode.HABANERO, 2), (Mode.CABRON, 3), (Mode.CLASSIC, 4)])
@pytest.mark.parametrize("seat", [None, 0])
def test_all_that_a_player_needs_shows(painter, mode, players, seat):
    hand = next(h for seed in range(50) for h in positions(mode, players, seed) if h.songs and h.trick)
    scene = table(hand, seat)
    view, last = scene.view, scene.view.tricks[-1]
    changes = [
        {"trick": (Card(7 if view.trick[0].rank != 7 else 6, view.trick[0].suit), *view.trick[1:])},
        {"tricks": (*view.tricks[:-1], last._replace(winner=(last.winner + 1) % players))},
        {"points": (view.points[0] + 1, *view.points[1:])},
        {"songs": ()},
        {"face_up" if view.stock else "turned": next(card for card in DECK if card.suit is not view.trumps)},
        {"turn": None},
        *([{"stock": view.stock + 2}] if view.stock else []),
    ]
    scenes = [scene, *(replace(scene, view=replace(view, **change)) for change in changes)]
    scenes.append(replace(scene, words=replace(scene.words, cheer="¡Tute!")))
    scenes.append(replace(scene, plates=(replace(PLATES[0], tally=0), *scene.plates[1:])))
    assert len(set(map(painter.paint, scenes))) == len(scenes)


def shows(painter, scene, word):
    return painter.paint(scene) != painter.paint(replace(scene, words=replace(scene.words, **{word: ""})))


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_the_turned_card_names_its_holder_until_it_is_played(painter, mode, players):
    first, *_, last = positions(mode, players, 1)
    for seat in (None, 0):
        assert shows(painter, table(first, seat), "holder") == (
            not first.rules.has_stock and not first.auction
        )
        assert not shows(painter, table(last, seat), "holder")


@pytest.mark.parametrize("seat", [None, 0])
def test_a_role_a_phrase_and_a_long_tally_show(painter, seat):
    scene = table(next(positions(Mode.CLASSIC, 4, 1)), seat, hands_to_win=6)
    changes = ({}, {"role": "tu pareja"}, {"said": "¡Vamos!"}, {"tally": 4}, {"tally": 5}, {"has_coto": True})
    scenes = [replace(scene, plates=(replace(PLATES[0], **change), *PLATES[1:])) for change in changes]
    assert len(set(map(painter.paint, scenes))) == len(scenes)


def test_guinote_crowns_the_sota_over_the_caballo(painter):
    def crowned(mode):
        hand = next(positions(mode, 4, 0))
        scene = table(replace(hand, trick=(Card(11, Suit.OROS), Card(10, Suit.OROS))), 3)
        picture = opened(painter.paint(scene))
        return [picture.getpixel((x, 140)) == GOLD for x in (193, 345)]

    assert (crowned(Mode.CLASSIC), crowned(Mode.GUINOTE)) == ([True, False], [False, True])


def test_where_losses_count_the_losers_are_red_and_only_the_match_is_crowned(painter):
    def rows(**changes):
        picture = opened(painter.paint(replace(sums([(plate,) for plate in PLATES[:3]]), **changes)))
        return [{RED: "red", GOLD: "gold"}.get(picture.getpixel((400, 300 + 80 * n))) for n in range(3)]

    assert rows() == ["gold", None, None]
    assert rows(counts_losses=True) == [None, "red", "red"]
    assert rows(counts_losses=True, match_over=True) == ["gold", "red", "red"]


def test_a_profile_keeps_no_room_for_a_plot_that_it_lacks(painter):
    empty, rated = (opened(painter.paint(profile(ratings))).height for ratings in ([], [1000]))
    assert empty < rated


def test_each_room_has_its_cloth_and_the_same_cards(painter):
    hand = next(positions(Mode.CLASSIC, 4, 0))
    pictures = [opened(painter.paint(table(hand, 1, cloth=cloth))) for cloth in Cloth]
    assert len({picture.getpixel((400, 60)) for picture in pictures}) == len(Cloth)
    assert len({picture.crop((40, 360, 140, 520)).tobytes() for picture in pictures}) == 1


def test_odd_names_draw_in_every_scene(painter):
    plates = (Plate("🎉🎉"), Plate("W" * 5000, note="\x00"), Plate("\u202e李小龍\n<svg>&\ud800"), Plate(""))
    hand = mid_hand(Mode.CLASSIC, 4)
    for scene in (table(hand, plates=plates), table(hand, 0, plates=plates), *other_scenes(plates)[:16]):
        assert_fit_for_a_phone(painter.paint(scene))


@pytest.mark.parametrize(
    ("name", "drawn"), [("🦊🦊\u200d", "Fox"), ("🇪🇸", "ES"), ("\u200d", "#2"), ("\x00", "#2")]
)
def test_a_name_with_nothing_to_draw_is_spelt_out_or_becomes_its_seat_number(painter, name, drawn):
    scene = table(mid_hand(Mode.HABANERO, 2))
    given, wanted = (replace(scene, plates=(PLATES[0], Plate(name))) for name in (name, drawn))
    assert painter.paint(given) == painter.paint(wanted) != painter.paint(scene)


def test_threads_on_a_cold_painter_draw_what_one_thread_does(painter):
    hands = list(positions(Mode.HABANERO, 2, 4))[:3]
    scenes = [table(hand, seat, cloth=cloth) for hand in hands for seat in (None, 0) for cloth in Cloth]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(Painter().paint, scenes)) == list(map(painter.paint, scenes))


def test_warming_changes_no_picture(painter):
    scene = table(mid_hand(Mode.CLASSIC, 4), 0)
    before = painter.paint(scene)
    painter.warm()
    assert painter.paint(scene) == before


def test_the_deck_sheet_holds_forty_different_cards_and_a_back(painter):
    sheet = opened(painter.deck_sheet())
    corners = [(13 + 115 * column, 26 + 187 * row) for row in range(4) for column in range(11)]
    assert len({sheet.crop((x, y, x + 104, y + 161)).tobytes() for x, y in corners}) == 41
    assert sheet.width <= 1280
