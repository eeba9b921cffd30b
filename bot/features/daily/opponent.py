"""The expert of the daily deal, who answers the same history with the same card."""

from functools import partial

from bot.features.daily import trial
from bot.features.daily.store import deals
from bot.features.daily.store.deals import DayDeal
from bot.runtime.thinking import Thinker
from bot.store.database import Database
from engine.actions import Action, parse_action
from engine.luck import seen_by
from engine.players import Level
from engine.state import Hand
from engine.view import View, view_of

EFFORT = 1.0


class Opponent:
    """Its methods raise NoAnswer while the expert's process is down: no lesser player stands in."""

    def __init__(self, db: Database, thinker: Thinker) -> None:
        self._db, self._thinker = db, thinker

    async def answer(self, dealt: DayDeal, view: View) -> Action:
        """For either seat."""
        history = seen_by(view)
        word = await deals.answer(self._db, dealt.day, history)
        if word is None:
            action = await self._thinker.run_in_full(
                partial(trial.move, view, Level.EXPERT, dealt.seed, EFFORT)
            )
            async with self._db.transaction() as tx:
                word = await deals.keep_answer(tx, dealt.day, history, str(action))
        return parse_action(word, view.trumps)

    async def margin_for(self, dealt: DayDeal, level: Level) -> int:
        """That level plays the player's seat."""
        hand = Hand.start(dealt.deal)
        while hand.turn is not None:
            view = view_of(hand, hand.turn)
            if hand.turn == trial.SEAT and level is not Level.EXPERT:
                action = trial.move(view, level, dealt.seed, EFFORT)
            else:
                action = await self.answer(dealt, view)
            hand = trial.after(hand, action)
        return trial.margin_of(hand)
