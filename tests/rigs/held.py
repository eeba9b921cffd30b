"""Tables whose pictures are held back, as when the processor is short."""

import threading
from dataclasses import replace

from tests.rigs.play import start


class HeldPainter:
    """Draws nothing until it is let go, and lists what it is asked for."""

    def __init__(self, stage):
        self.stage, self.scenes, self._go = stage, [], threading.Event()
        stage.painter.paint = self._paint

    async def let_go(self):
        self._go.set()
        await self.stage.advance(0)

    def _paint(self, scene):
        self._go.wait(10)
        self.scenes.append(scene)
        return b"picture"


async def open_tables(stage, count, **options):
    tables = []
    for channel in range(count):
        stage.place = replace(stage.place, channel=str(channel))
        tables.append(await start(stage, 4, mode="classic", **options))
    return tables


async def tap(stage, person):
    """Without waiting for the screens."""
    screen = await stage.club.hand_screen(
        int(person.caller.place.channel) + 1, stage.platform, person.caller.person
    )
    card = next(b for row in screen.buttons for b in row if b.tone.name == "BLUE")
    assert not (await stage.club.press(person.caller, card.id)).refused
