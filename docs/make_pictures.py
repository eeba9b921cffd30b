"""Redraws the manual's pictures by playing seeded matches: `make pictures`."""

import asyncio
import io
import tempfile
from itertools import count
from pathlib import Path
from random import Random

from PIL import Image

from bot.language.words import Languages
from bot.screens.phases import private_screen
from bot.tables.viewing import table_view
from engine.modes import Mode
from engine.rules import MALAS
from tests.rigs.bare import open_stage
from tests.rigs.play import NAMES, board, calls_on, in_turn, move, play_out, playable, seat
from tests.rigs.sittings import played_on, sitting
from tests.rigs.stage import shared_painter

FOLDER = Path(__file__).with_name("pictures")
HEIGHT, GAP = 600, 16


def side_by_side(name: str, *pictures: bytes) -> None:
    images = [Image.open(io.BytesIO(picture)).convert("RGBA") for picture in pictures]
    images = [i.resize((i.width * HEIGHT // i.height, HEIGHT), Image.Resampling.LANCZOS) for i in images]
    sheet, left = Image.new("RGBA", (sum(image.width + GAP for image in images) - GAP, HEIGHT)), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + GAP
    sheet.quantize(256, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def worth_showing(player) -> bool:
    """Whether a hand makes a good picture: a song, cards on the table, a real choice, and figures to see."""
    screen = player.hand()
    scene, choices = screen.raw.scene, len(playable(screen))
    view, figures = scene.view, sum(card.rank > 7 for card in scene.view.cards)
    busy = view.songs and len(view.trick) >= 2 and not scene.words.worth
    return bool(busy) and 2 < choices < len(view.cards) and len(view.cards) >= 8 and figures >= 4


def family() -> None:
    """One hand of each of the other games, at a moment that shows what is its own."""
    moments = {
        (Mode.BRISCA, 2): lambda hand: len(hand.tricks) > 3 and hand.trick,
        (Mode.GUINOTE, 4): lambda hand: max(hand.points) > MALAS and hand.stock and len(hand.trick) == 2,
        (Mode.SUBASTADO, 3): lambda hand: len(hand.auction.bids) == 2 and hand.auction.highest,
    }
    pictures, w = [], Languages()["en"]
    for (mode, players), telling in moments.items():
        rng = Random(1)
        dealt = (sitting(mode, players, rng, names=NAMES, matches=9, hands=mode.usual_hands) for _ in count())
        tables = (table for first in dealt for table in played_on(first, rng) if table.turn is not None)
        table = next(table for table in tables if telling(table.match.hand))
        screen = private_screen(w, table_view(table, table.taken[table.turn].person))
        pictures.append(shared_painter().paint(screen.scene))
    side_by_side("family.png", *pictures)


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "deck.png").write_bytes(shared_painter().deck_sheet())
    family()
    with tempfile.TemporaryDirectory() as scratch:
        async with open_stage(Path(scratch), seed=1, pictures=True) as stage:
            people = await seat(stage, 3, tute=False)
            lobby, rng, shown = board(stage).picture, Random(1), False
            await people[0].press("Start")
            for matches in range(1, 200):
                while not shown and (player := in_turn(people)):
                    if shown := worth_showing(player) and not calls_on(player.hand()):
                        side_by_side("playing.png", board(stage).picture, player.hand().picture)
                    await move(player, rng)
                await play_out(stage, people, rng)
                result = board(stage)
                if shown and matches >= 8:
                    break
                for person in people:
                    await person.press("Rematch", result)
            side_by_side("lobby-and-result.png", lobby, result.picture)
            pages = []
            for command in ("top", "profile"):
                await people[0].command(command)
                pages.append(people[0].sees()[-1].picture)
            side_by_side("standings.png", *pages)


if __name__ == "__main__":
    asyncio.run(main())
