"""The buttons under a leaderboard."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.boards.wanted import CURRENT, IN_OPEN_CLUB, MEASURE_NAMES, MY_PAGE, Wanted
from bot.language.words import Words, mark
from bot.ledger.periods import Period
from bot.ledger.store.boards import Measure
from bot.model.names import mode_name
from bot.store.communities import Community
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Rows, in_rows
from engine.modes import Mode

FIRST_FILLED = "any"  # in the place of a measure: whichever board has someone on it

_SHORT_PERIODS = {Period.TODAY: mark("Day"), Period.WEEK: mark("Week"), Period.MONTH: mark("Month")}


def leaderboard_button(label: str, *, open_club: bool = False) -> Button:
    return Button(label, button_id(Verb.TOP, FIRST_FILLED, IN_OPEN_CLUB * open_club))


def board_rows(
    w: Words, community: Community, wanted: Wanted, pages: int, games: Sequence[Mode], open_play: bool
) -> Rows:
    """`games` are those in which someone has a place on this board of wins."""
    first = replace(wanted, page=1)
    measures = [
        replace(first, by=by, mode=None).button(w(MEASURE_NAMES[by]), "b", chosen=by is wanted.by)
        for by in Measure
        if community.chips or by is not Measure.CHIPS
    ]
    if wanted.open_club or open_play:
        label = w("Here") if wanted.open_club else w("Open club")
        measures.append(leaderboard_button(label, open_club=not wanted.open_club))
    ever = w("Ever") if community.season == 1 else w("Season")
    periods = [
        replace(first, period=period, season=CURRENT).button(
            w(_SHORT_PERIODS[period]) if period in _SHORT_PERIODS else ever,
            "p",
            chosen=wanted.season == CURRENT and period is wanted.period,
        )
        for period in reversed(Period)
    ]
    last = [*_game(w, first, games), *_season(w, community, first)]
    last.append(Button(w("My profile"), button_id(Verb.PROFILE)))
    return filled_rows(_pager(w, wanted, pages), *in_rows(measures, 3), periods, last)


def _pager(w: Words, wanted: Wanted, pages: int) -> list[Button]:
    turns = (("⏮", 1), ("◀", max(1, wanted.page - 1)), ("▶", min(pages, wanted.page + 1)), (w("Me"), MY_PAGE))
    return [
        replace(wanted, page=page).button(label, f"t{slot}", enabled=page != wanted.page)
        for slot, (label, page) in enumerate(turns)
        if pages > 1
    ]


def _game(w: Words, wanted: Wanted, games: Sequence[Mode]) -> list[Button]:
    """It names the next game that has been played, and after the last leads back to all of them."""
    later = games[games.index(wanted.mode) + 1 :] if wanted.mode in games else games
    if later:
        return [replace(wanted, mode=later[0]).button(mode_name(w, later[0]), "m")]
    return [replace(wanted, mode=None).button(w("All games"), "m")] if wanted.mode else []


def _season(w: Words, community: Community, wanted: Wanted) -> list[Button]:
    """It goes back a season at a time. The row of periods returns to the present."""
    before = (wanted.season or community.season) - 1
    earlier = replace(wanted, period=Period.ALL, season=before)
    return [earlier.button(w("‹ Season {n}", n=before), "s")] if before else []
