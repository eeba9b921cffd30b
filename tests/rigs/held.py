"""Tables whose pictures are held back, as when the processor is short."""

import asyncio
import threading
from dataclasses import replace

from bot.ui.reply import Rejection, remark_of
from tests.rigs.play import in_turn, move, start
from tests.rigs.watching import stored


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
    screen = await stage.club.hand_screen(int(person.caller.place.channel) + 1, person.caller.person)
    card = next(b for row in screen.buttons for b in row if b.tone.name == "BLUE")
    assert not isinstance(remark_of(await stage.club.press(person.caller, card.id)), Rejection)


async def play_to_the_last_two_tricks(stage, people, number):
    while sum(map(len, (await stored(stage, number)).match.hand.held)) > 8:
        await move(in_turn(people))


async def tap_to_the_end_of_the_hand(stage, people, number):
    while (table := await stored(stage, number)).turn is not None:
        if len(table.match.hand.held[table.turn]) > 1:  # the last card plays itself
            await tap(stage, people[table.turn])
        await asyncio.sleep(0.001)
