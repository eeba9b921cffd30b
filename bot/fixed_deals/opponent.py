"""The expert of a fixed deal, who answers the same history with the same card."""

from functools import partial
from hashlib import blake2s
from typing import NamedTuple

from bot.fixed_deals import playing
from bot.runtime.thinking import Thinker
from bot.store.database import Database, Reader
from engine.actions import Action, parse_action
from engine.luck import seen_by
from engine.players import Level
from engine.view import View

EFFORT = 1.0


class AnswerTable(NamedTuple):
    """Where a feature keeps the expert's answers: rows of a deal's key, a history's digest and an action."""

    name: str
    key: str
    deals: str  # the table of its deals, which has the same key


class Opponent:
    """Each answer is stored, so that it stays the same under any load and in a later release."""

    def __init__(self, db: Database, thinker: Thinker, answers: AnswerTable) -> None:
        self._db, self._thinker, self._answers = db, thinker, answers

    async def answer(self, deal: int, seed: str, view: View) -> Action:
        """The expert's move in either seat. Raises NoAnswer while its process is down: nobody stands in."""
        history = blake2s(seen_by(view).encode(), digest_size=16).digest()
        if (word := await self._stored(self._db, deal, history)) is None:
            action = await self._thinker.run_in_full(partial(playing.move, view, Level.EXPERT, seed, EFFORT))
            name, key, deals = self._answers
            async with self._db.transaction() as tx:
                sql = f"INSERT OR IGNORE INTO {name} SELECT {key}, ?, ? FROM {deals} WHERE {key} = ?"
                await tx.write(sql, (history, str(action), deal))
                word = await self._stored(tx, deal, history) or str(action)  # the first one stands
        return parse_action(word, view.trumps)

    async def _stored(self, db: Reader, deal: int, history: bytes) -> str | None:
        name, key, _ = self._answers
        rows = await db.read(f"SELECT action FROM {name} WHERE {key} = ? AND history = ?", (deal, history))
        return rows[0][0] if rows else None
