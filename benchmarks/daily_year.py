"""A year of daily deals that every player finishes, for the benchmark of the standings."""

from collections import Counter
from random import Random

from bot.features.daily.days import close_day, erase_old_days
from bot.features.daily.field import COMPUTERS
from bot.features.daily.store import deals, tries
from bot.fixed_deals.playing import SEAT
from bot.model.people import Person
from bot.store.database import Transaction
from engine.modes import Mode
from engine.state import shuffle_and_deal

DAYS = 365


async def play_a_year(tx: Transaction, community: int, people: list[Person], today: int, rng: Random) -> None:
    """Tries are written in bulk, and days closed by the real code. The last two are still open."""
    for person in people:
        await tries.enlist(tx, community, person)
    players = [row[0] for row in await tx.read("SELECT id FROM daily_players")]
    for day in range(today - DAYS + 1, today + 1):
        await deals.add(tx, day, shuffle_and_deal(Mode.HABANERO, 2, SEAT, rng, tute=False), "seed")
        await deals.note_computers(tx, day, {level: 40 * n - 40 for n, level in enumerate(COMPUTERS)})
        margins = {player: round(rng.gauss(0, 50)) for player in players}
        await tx.write_many(
            "INSERT INTO daily_tries VALUES (?, ?, ?, '', 1, ?)",
            ((day, player, day * len(players) + player, margin) for player, margin in margins.items()),
        )
        await tx.write_many(
            "INSERT INTO daily_margins VALUES (?, ?, ?)",
            ((day, margin, count) for margin, count in Counter(margins.values()).items()),
        )
        if day < today - 1:
            await close_day(tx, day)
            await erase_old_days(tx, day)
    await tx.write("UPDATE daily_players SET streak = ?, last_day = ?", (DAYS, today))
