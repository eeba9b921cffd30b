"""How fast pictures are drawn, beside the obvious way to draw them: python -m benchmarks.pictures"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time

import psutil
from PIL import Image, ImageDraw, ImageFont

from engine.cards import DECK, Card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
from render.canvas import rounded_mask
from render.cards import MEDIUM
from render.deck import WIDTH, Deck, height_of
from render.lettering import Face
from render.painter import Painter
from render.pictures import private
from render.scenes import Cloth, Plate, TableScene, TableWords, slots_of

TIMES_FASTER, MOST_KB = 12, 150
ROUNDS, PER_ROUND = 5, 1200
BASELINE_EVERY = 41  # a prime, so that it meets every table


def one_table(mode: Mode, number: int, rng: Random) -> Iterator[Hand]:
    players = mode.player_counts[0]
    hand = Hand.start(shuffle_and_deal(mode, players, number % players, rng))
    while actions := legal_actions(hand):
        yield hand
        after = apply(hand, rng.choice(actions))
        assert isinstance(after, Hand)
        hand = after


def moves(rng: Random, tables: int) -> Iterator[tuple[TableScene, TableScene]]:
    """The private and public pictures of each move, over many tables that keep changing their players."""
    numbers = count()

    def chair() -> Iterator[tuple[TableScene, TableScene]]:
        for number in numbers:
            cloth = list(Cloth)[number % len(Cloth)]
            plates = tuple(Plate(f"Jugador {rng.randrange(10**5)}") for _ in range(4))
            # Joining in mid-hand spreads the tables over all stages, and brings new names sooner.
            hands = one_table(list(Mode)[number % 4], number, rng)
            for hand in islice(hands, rng.randrange(30), None):
                yield scene(hand, hand.turn, cloth, plates), scene(hand, None, cloth, plates)

    return map(next, cycle([chair() for _ in range(tables)]))


def scene(hand: Hand, seat: int | None, cloth: Cloth, plates: tuple[Plate, ...]) -> TableScene:
    title = f"{hand.mode.title()} · baza {len(hand.tricks) + 1}"
    turn = "Te toca" if seat is not None else f"Juega {plates[hand.turn or 0].name}"
    suit = hand.trumps.name.lower()
    words = TableWords(title, turn, "Triunfo", suit, "Baceta", "Baza anterior")
    return TableScene(cloth, view_of(hand, seat), plates[: hand.players], 2, words)


class Baseline:
    """The same cards at the same sizes, opened from PNG files, resized, pasted and saved each time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._font = ImageFont.truetype(Face.BOLD.value, 28)
        deck = Deck()
        for card in DECK:
            face = deck.card(card, WIDTH)
            face.putalpha(rounded_mask(*face.size, 14))
            face.save(folder / f"{card}.png")

    def paint(self, table: TableScene) -> bytes:
        view = table.view
        picture = Image.new("RGB", (800, private.height_for(view)), "#1c6b46")
        for card, box in zip(slots_of(view), private.slot_boxes(view), strict=True):
            if card:
                self._paste(picture, card, box.width, box.x, box.y)
        for place, card in enumerate(view.trick):
            self._paste(picture, card, MEDIUM, 30 + place * 137, 76)
        for place, card in enumerate(view.tricks[-1].cards if view.tricks else ()):
            self._paste(picture, card, 48, 570 + place * 55, 160)
        if view.face_up:
            self._paste(picture, view.face_up, MEDIUM, 440, 76)
        words = table.words
        lines = [words.title, words.turn, words.trumps, words.suit, *(plate.name for plate in table.plates)]
        for place, line in enumerate(lines):
            ImageDraw.Draw(picture).text((10 + place % 4 * 200, 10 + place // 4 * 230), line, font=self._font)
        png = BytesIO()
        picture.save(png, "PNG")
        return png.getvalue()

    def _paste(self, picture: Image.Image, card: Card, width: int, x: int, y: int) -> None:
        with Image.open(self._folder / f"{card}.png") as face:
            resized = face.resize((width, height_of(width)), Image.Resampling.LANCZOS)
        picture.paste(resized, (x, y), resized)


def timed(paint: Callable[[TableScene], bytes], table: TableScene) -> tuple[float, float]:
    """Milliseconds of CPU, and kilobytes."""
    start = process_time()
    png = paint(table)
    return (process_time() - start) * 1000, len(png) / 1000


def report(name: str, samples: Sequence[tuple[float, float]]) -> float:
    times, sizes = zip(*samples, strict=True)
    slow = sorted(times)[len(times) * 99 // 100]
    print(f"{name:9}{mean(times):6.2f} ms (p99 {slow:5.1f})  {mean(sizes):4.0f} KB (most {max(sizes):.0f})")
    return float(mean(times))


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=250, help="tables in play at once (default 250)")
    tables = max(1, parser.parse_args().tables)
    with TemporaryDirectory() as folder:
        baseline, stream = Baseline(Path(folder)), moves(Random(1), tables)
        # The tables and the baseline take their memory first, so that what grows is the painter's.
        *_, (first, _) = islice(stream, tables)
        baseline.paint(first)
        memory = psutil.Process().memory_info
        before, start = memory().rss, process_time()
        painter = Painter()
        painter.warm()
        print(f"warm-up  {process_time() - start:6.2f} s")
        private, public, plain, grown = [], [], [], []
        for _ in range(ROUNDS):
            for number, (own, shared) in enumerate(islice(stream, PER_ROUND)):
                private.append(timed(painter.paint, own))
                public.append(timed(painter.paint, shared))
                if number % BASELINE_EVERY == 0:
                    plain.append(timed(baseline.paint, own))
            grown.append(f"{(memory().rss - before) / 2**20:.0f}")
    ratio = report("baseline", plain) / report("private", private)
    report("public", public)
    print(f"memory grown after every {2 * PER_ROUND} pictures: {', '.join(grown)} MB")
    print(f"a private screen is {ratio:.1f} times faster than the baseline (needed: {TIMES_FASTER})")
    return 0 if ratio >= TIMES_FASTER and max(size for _, size in private) <= MOST_KB else 1


if __name__ == "__main__":
    sys.exit(main())
