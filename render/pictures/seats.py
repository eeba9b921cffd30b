"""What a hand in play shows of each seat: its name, its points, its tally, its songs and what it says."""

from engine.actions import Song
from engine.rules import MALAS
from engine.view import Awaited, View
from render.canvas import Box, Canvas, Style
from render.cards import draw_emblem
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import (
    PAIR_INKS,
    draw_bead,
    draw_name,
    draw_star,
    draw_tag,
    draw_tally,
    seat_name,
)
from render.scenes import TableScene, partner_of


def _side_ink(view: View, seat: int) -> int | None:
    """The colour that those who play together share."""
    if view.soloist is not None:
        return PAIR_INKS[seat == view.soloist]
    return PAIR_INKS[view.rules.side(seat)] if view.rules.in_pairs else None


def _score(scene: TableScene, seat: int) -> tuple[str, str]:
    """The seat's points as its players say them, and the word that follows."""
    view, unit = scene.view, ""
    if view.awaited is Awaited.BID:
        return "", ""
    side = view.rules.side(seat)
    points = view.shown_points[side]
    if any(scene.words.halves) and (points or not view.points_hidden):
        unit = scene.words.halves[side]
        points -= MALAS * (points > MALAS)
    figure = str(points) if not view.points_hidden else f"{points}+" if points else "?"
    return (f"{figure}/{view.auction.highest}" if view.auction and seat == view.soloist else figure), unit


def _inks(view: View, seat: int) -> tuple[int, int, int]:
    """A plate's fill, its lettering and its quiet lettering. It is gold while it is the seat's turn."""
    return (Ink.GOLD, Ink.DARK, Ink.DARK) if seat == view.turn else (Ink.PANEL, Ink.PAPER, Ink.SOFT)


def _draw_tally(canvas: Canvas, scene: TableScene, seat: int, x: int, y: int, ink: int, on: int) -> int:
    rules, tally = scene.view.rules, scene.plates[seat].tally
    if not rules.auction:
        bead = 11 if rules.middle_loses else 8
        return draw_tally(canvas, tally, scene.hands_to_win, x, y, ink, on, rules.middle_loses, bead)
    if not any(plate.tally for plate in scene.plates):
        return 0
    return canvas.text(f"{tally:+}".replace("-", "−"), x, y, Style(27, ink), on, 84, "left") + 4


def draw_plate(canvas: Canvas, scene: TableScene, seat: int, box: Box) -> None:
    """On the public table: the name, and under it the tally and the points."""
    view, plate = scene.view, scene.plates[seat]
    fill, ink, quiet = _inks(view, seat)
    canvas.rounded(box, 14, fill, Ink.CLOTH)
    name, line = seat_name(canvas, scene.plates, seat), Box(box.x + 8, box.y + 3, box.width - 16, 40)
    draw_name(canvas, name, plate.computer, line, Style(34, ink), fill, centred=True)

    shared, (figure, unit) = _side_ink(view, seat), _score(scene, seat)
    style = Style(30 if unit else 34, Ink.GOLD if fill == Ink.PANEL and not shared else Ink.DARK)
    label = canvas.label(f"{figure} {unit}", style, shared or fill, 140)
    width = max(66, label.width + 16)
    score = Box(box.right - 8 - width, box.bottom - 42, width, 36)
    left = box.x + 10
    taken = _draw_tally(canvas, scene, seat, left, score.middle, quiet, fill)
    if plate.note and (room := score.x - left - taken - 8) >= 80:
        canvas.text(
            plate.note, left + taken + 3, score.middle, Style(28, quiet, Face.PLAIN), fill, room, "left"
        )
    elif not taken:
        score = score._replace(x=box.centre - width // 2)
    if shared:
        if fill != Ink.PANEL:  # the pale colours melt into gold and paper
            canvas.rounded(score.inset(-3), 13, Ink.DARK, fill)
            fill = Ink.DARK
        canvas.rounded(score, 10, shared, fill)
    canvas.put(label, score.centre - label.width // 2, score.middle - label.height // 2)
    if plate.has_coto:
        draw_star(canvas, box.x, box.y)


def draw_small_plate(canvas: Canvas, scene: TableScene, seat: int, box: Box) -> None:
    """On a private screen, under the seat's card: the name, and under it the points or the role."""
    view, plate = scene.view, scene.plates[seat]
    shared = _side_ink(view, seat)
    fill, ink = (shared, Ink.DARK) if shared else (Ink.PANEL, Ink.PAPER)
    if seat == view.turn:
        canvas.rounded(box.inset(-3), 15, Ink.GOLD, Ink.CLOTH)
        canvas.rounded(box, 12, Ink.DARK, Ink.GOLD)
        canvas.rounded(box.inset(1), 11, fill, Ink.DARK)
    else:
        canvas.rounded(box, 12, fill, Ink.CLOTH)
    # A partner's points are the reader's own, so that plate says "partner" instead.
    parts = (plate.role,) if seat == partner_of(view) and plate.role else (plate.role, *_score(scene, seat))
    under = " ".join(filter(None, parts))
    name, line = seat_name(canvas, scene.plates, seat), Box(box.x + 6, box.y + 2, box.width - 12, 28)
    draw_name(
        canvas, name, plate.computer, line if under else box.inset(6), Style(27, ink), fill, centred=True
    )
    style = Style(27, Ink.DARK if shared else Ink.GOLD, Face.PLAIN if plate.role else Face.BOLD)
    canvas.text(under, box.centre, box.bottom - 15, style, fill, line.width)


def draw_beside_card(canvas: Canvas, scene: TableScene, seat: int, card: Box) -> None:
    """On a private screen: the seat's tally to the left of its card, and its songs to the right."""
    view, tally = scene.view, scene.plates[seat].tally
    if view.rules.auction:
        if any(plate.tally for plate in scene.plates):
            total = f"{tally:+}".replace("-", "−")
            canvas.text(total, card.x - 6, card.middle - 10, Style(24), Ink.CLOTH, 54, "right")
    elif scene.hands_to_win > 1:
        for bead in range(scene.hands_to_win):
            y = card.bottom - 10 - 19 * bead
            draw_bead(canvas, card.x - 14, y, bead < tally, Ink.PAPER, Ink.CLOTH, view.rules.middle_loses, 7)
    if scene.plates[seat].has_coto:
        canvas.sign("star", card.x - 15, card.bottom - 14 - 19 * scene.hands_to_win, 22, Ink.GOLD, Ink.CLOTH)
    songs = [sung.song for sung in view.songs if sung.seat == seat]
    height = 58 if len(songs) < 3 else 32  # crowded tags keep only their emblem
    for place, song in enumerate(songs):
        tag = Box(card.right + 4, card.bottom - height - place * (height + 2), 32, height)
        canvas.rounded(tag, 16, Ink.RED, Ink.CLOTH)
        if tag.height > tag.width:
            canvas.text(str(song.points), tag.centre, tag.y + 16, Style(23), Ink.RED, tag.width)
        draw_emblem(canvas, song.suit, tag.centre, tag.bottom - 16, 14, Ink.RED)


def draw_songs(canvas: Canvas, view: View, seat: int, row: Box) -> bool:
    """A seat's songs, side by side. Returns whether it has any."""
    songs = [sung.song for sung in view.songs if sung.seat == seat]
    if songs:
        step = min(row.height * 9 // 4, (row.width + 3) // len(songs))
        width = step - 3 if step > 1.9 * row.height else row.height  # crowded tags keep only their emblem
        left = row.centre - (step * (len(songs) - 1) + width) // 2
        for place, song in enumerate(songs):
            _draw_song(canvas, song, row._replace(x=left + place * step, width=width))
    return bool(songs)


def _draw_song(canvas: Canvas, song: Song, box: Box) -> None:
    half = box.height // 2
    canvas.rounded(box, half, Ink.RED, Ink.CLOTH)
    if room := box.width - box.height:
        style = Style(box.height * 3 // 4)
        canvas.text(str(song.points), box.x + room // 2 + 3, box.middle, style, Ink.RED, room)
    draw_emblem(canvas, song.suit, box.right - half, box.middle, half - 2, Ink.RED)


def draw_role(canvas: Canvas, scene: TableScene, seat: int, x: int, y: int, room: int) -> None:
    if role := scene.plates[seat].role:
        fill = _side_ink(scene.view, seat) or Ink.PAPER
        draw_tag(canvas, x, y, role, Style(22, Ink.DARK), fill, room)


def draw_said(canvas: Canvas, scene: TableScene, seat: int, x: int, y: int, room: int) -> None:
    """A speech bubble whose tail points down, at the seat's name."""
    if said := scene.plates[seat].said:
        style = Style(28, Ink.WINE, Face.TITLE)
        label = canvas.label(said, style, Ink.PAPER, room - 20)
        width = label.width + 20
        bubble = Box(x - width // 2, y - 26, width, 42)
        canvas.rounded(bubble.inset(-3), 19, Ink.DARK, Ink.DARK)
        canvas.sign("tail", x, bubble.bottom + 8, 26, Ink.DARK, Ink.DARK)
        canvas.rounded(bubble, 16, Ink.PAPER, Ink.DARK)
        canvas.sign("tail", x, bubble.bottom + 6, 18, Ink.PAPER, Ink.DARK)
        canvas.put(label, bubble.x + 10, bubble.middle - label.height // 2)
