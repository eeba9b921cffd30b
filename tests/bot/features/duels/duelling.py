"""Steps that tests of duels share."""

import re

from bot.fixed_deals import playing
from bot.tables import play
from tests.rigs.audit import endings


def page(person):
    return [seen for seen in person.sees() if seen.private][-1]


async def code_from(person, **options):
    await person.command("challenge", **options)
    return re.search(r"\w{4}-\w{4}", page(person).text)[0]


async def finish_deal(stage, person, pick=0):
    """Play out the newest table in one change, which is quicker than tapping. Returns its last screen."""

    def to_the_end(table):
        while not table.ending:
            view = play.view_in_turn(table)
            table = play.act(table, view.legal[pick if table.turn == playing.SEAT else 0])
        return table

    await stage.club._tables.change(max(endings(stage.database)), to_the_end)
    await stage.advance(0)
    return person.hand()


async def play_all(stage, person, pick=0, first="Play deal 1"):
    for label in (first, "Play deal 2", "Play deal 3"):
        await person.press(label)
        last = await finish_deal(stage, person, pick)
    return last
