"""The daily deal's review: where the expert, seeing only what the player saw, would play otherwise."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from async_lru import alru_cache

from bot.features.daily.days import Days
from bot.features.daily.store import deals, tries
from bot.features.daily.verbs import DailyVerb
from bot.features.daily.wording import DailyPage
from bot.fixed_deals import playing
from bot.fixed_deals.differences import choice_scene, scene_in_words
from bot.language.text import bold, lines
from bot.language.words import Refused, Words
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.thinking import NoAnswer
from bot.screens.reasons import REASONS
from bot.screens.reviewing import action_sign, chance_plot, plot_in_words
from bot.tables import lobby
from bot.ui.buttons import Verb, button_id
from bot.ui.reply import PageReply, Reply
from bot.ui.rows import filled_rows, pager
from bot.ui.screen import Button, Screen
from engine.actions import Action
from engine.players.reasons import Why, why
from engine.state import Hand
from engine.view import View, view_of

_CACHED = 256
_BETTER = 0.01  # in the chance of winning


class Difference(NamedTuple):
    view: View
    played: Action
    expert: Action
    cost: float  # in the chance of winning
    reason: Why | None  # for the expert's action, where it was better


class Analysis(NamedTuple):
    differences: list[Difference]
    chances: tuple[float, ...]  # at the deal, and after each trick


class DailyReviews:
    def __init__(self, services: Services, days: Days) -> None:
        self._db, self._tables, self._thinker, self._days = (
            services.db,
            services.tables,
            services.thinker,
            days,
        )
        self._analysis = alru_cache(maxsize=_CACHED)(self._analyse)

    async def press(self, request: Request) -> Reply:
        """Show a page of the review. The arguments after the first are a table and a page."""
        table = await self._tables.get(request.number(1), request.caller)
        lobby.require_seat(table, request.who)
        done = await tries.at_table(self._db, table.id)
        dealt = await deals.find(self._db, done.day) if done else None
        if dealt is None or table.match is None or not table.match.hand.over:
            raise Refused("A hand can be reviewed only once it is over.")
        try:
            analysis = await self._analysis(dealt.day, table.match.hand)
        except NoAnswer:
            raise Refused("The expert is busy. Ask again in a moment.") from None
        return PageReply(_page(request.w, table.id, analysis, request.number(2)), private=True)

    async def _analyse(self, day: int, finished: Hand) -> Analysis:
        dealt, found = await deals.find(self._db, day), []
        assert dealt is not None
        for hand, move in zip(playing.positions(finished), finished.moves, strict=False):
            if move.seat == playing.SEAT and len((view := view_of(hand, playing.SEAT)).legal) > 1:
                expert = await self._days.expert_move(dealt, view)
                if expert != move.action:
                    found.append((view, move.action, expert))
        costs = await self._thinker.costs(found) if found else ()
        differences = [
            Difference(view, played, expert, cost, why(view, expert, played) if cost >= _BETTER else None)
            for (view, played, expert), cost in zip(found, costs, strict=True)
        ]
        by_trick = groupby(playing.positions(finished), lambda hand: len(hand.tricks))
        chances = await self._thinker.chances([view_of(next(same), playing.SEAT) for _, same in by_trick])
        return Analysis(sorted(differences, key=lambda difference: -difference.cost), chances)


def _page(w: Words, table: int, analysis: Analysis, page: int) -> Screen:
    found, every_trick = analysis.differences, (Button(w("Full review"), button_id(Verb.REVIEW, table, 1)),)
    if not found:
        praise = "👏 " + w("The expert would have made every move that you made.")
        return Screen(lines(praise), buttons=(every_trick,))
    page = min(page, len(found) - 1)
    view, played, expert, cost, reason = found[page]
    text = lines(
        bold(w("Difference {n} of {of}", n=page + 1, of=len(found))),
        w.rich(
            "You: *{played}* · the expert: *{expert}*",
            played=action_sign(w, played),
            expert=action_sign(w, expert),
        ),
        _cost(w, round(100 * cost)),
        "💡 " + w(REASONS[reason]) if reason else "",
    )
    turns = pager(page, len(found) - 1, partial(button_id, DailyVerb.TODAY, DailyPage.REVIEW, table))
    plot = chance_plot(w, analysis.chances, len(view.tricks))
    scene = replace(choice_scene(w, view, {played: w("You"), expert: w("Expert")}), plot=plot)
    alt = f"{scene_in_words(w, scene)}\n{plot_in_words(w, plot)}"
    return Screen(text, scene, alt, filled_rows(turns if len(found) > 1 else (), every_trick))


def _cost(w: Words, percent: int) -> str:
    if percent < 1:
        return w("Yours was about as good.")
    return w("It lowered your chance of winning by {n}%.", n=percent)
