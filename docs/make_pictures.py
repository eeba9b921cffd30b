"""Redraws the manual's pictures by playing seeded matches: `make pictures`."""

import asyncio
import io
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

from tests.rigs.bare import open_stage
from tests.rigs.play import board, calls_on, cards_on, in_turn, move, play_out, playable, seat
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
    """A song in the air, cards on the table, and a real choice."""
    screen = player.hand()
    scene, choices = screen.raw.scene, len(playable(screen))
    held = len(cards_on(screen))
    return bool(scene.view.songs) and len(scene.view.trick) >= 2 and 1 < choices < held and held >= 8


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "deck.png").write_bytes(shared_painter().deck_sheet())
    with tempfile.TemporaryDirectory() as scratch:
        async with open_stage(Path(scratch), seed=1, pictures=True) as stage:
            people = await seat(stage, 3, tute=False)
            lobby, rng, shown = board(stage).picture, Random(1), False
            await people[0].press("Start")
            for matches in range(1, 60):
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
