"""A page of a leaderboard."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from babel.dates import format_date, format_skeleton

from bot.features.boards.selection import CURRENT, MEASURE_NAMES, MY_PAGE, Selection
from bot.language.text import bold, lines
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.periods import PERIOD_NAMES, Period
from bot.ledger.ratings import PROVISIONAL_MATCHES
from bot.ledger.store import boards, players
from bot.ledger.store.boards import Measure, Standing
from bot.ledger.store.players import Player
from bot.model.names import mode_name
from bot.model.people import MAX_NAME, shown_name, told_apart
from bot.store.communities import Community
from bot.store.database import Reader
from bot.ui.screen import Screen
from render.scenes import TopRow, TopScene

PAGE = 10
_NO_PLACE = "–"
_MEDALS = {"1": "🥇", "2": "🥈", "3": "🥉"}
_PARTNER_LETTERS = 14


class BoardPage(NamedTuple):
    screen: Screen  # with no buttons yet
    shown: Selection
    pages: int
    own_page: int | None


async def board_page(
    db: Reader, w: Words, community: Community, me: Player, wanted: Selection, now: float
) -> BoardPage:
    """One page of a board. `community` is the board's, and `me` the caller's standing in it."""
    board = wanted.board(community, now)
    size, mine = await boards.size(db, board), await boards.standing(db, board, me.id)
    pages, own_page = max(1, -(-size // PAGE)), mine.position // PAGE + 1 if mine else None
    asked = own_page or 1 if wanted.page == MY_PAGE else wanted.page
    wanted = replace(wanted, page=min(asked, pages))
    listed = await boards.page(db, board, (wanted.page - 1) * PAGE, PAGE)

    shown = [*listed, mine] if mine else listed
    names = await players.names(db, {player for standing in shown for player in standing.entry.players})
    names = told_apart(names, _PARTNER_LETTERS if wanted.by is Measure.PAIRS else MAX_NAME)
    rows = tuple(_row(w, wanted, standing, names, me.id) for standing in listed)
    own = _row(w, wanted, mine, names, me.id) if mine and not any(row.mine for row in rows) else None
    ended = await boards.season_end(db, community.id, wanted.season) if wanted.season else None
    paging = w("page {page} of {pages}", page=w.number(wanted.page), pages=w.number(pages))
    subtitle = " · ".join(filter(None, (_period(w, community, wanted, now, ended), paging * (pages > 1))))
    scene = TopScene(_title(w, wanted), subtitle, rows, own, "" if rows else _empty(w, wanted))

    where = w("Open club: matches between chats") if wanted.open_club else w("Leaderboard")
    text = lines(bold(f"🏆 {where}"), _own_place(w, me, mine, size) if size else "")
    alt = "\n".join((f"{scene.title} · {subtitle}", *map(_line, (*rows, *filter(None, [own]))), scene.empty))
    return BoardPage(Screen(text, scene, alt.strip()), wanted, pages, own_page)


def _own_place(w: Words, me: Player, mine: Standing | None, size: int) -> str:
    name = shown_name(me.name, _PARTNER_LETTERS)
    if mine is None:
        return w("{name}: not ranked yet", name=name)
    if mine.entry.provisional:
        return w("{name}: ranked after {n} matches", name=name, n=PROVISIONAL_MATCHES)
    return w("{name}: #{place} of {size}", name=name, place=w.number(mine.place), size=w.number(size))


def _row(w: Words, wanted: Selection, standing: Standing, names: dict[int, str], me: int) -> TopRow:
    entry = standing.entry
    # Someone may have been forgotten since the board was read.
    name = " + ".join(names.get(player) or w("Someone") for player in entry.players)
    if wanted.period is not Period.ALL and wanted.by in (Measure.RATING, Measure.CHIPS):
        figure = wording.signed(w, entry.figure)
    else:
        figure = str(entry.figure) if wanted.by is Measure.RATING else w.number(entry.figure)
    if entry.provisional:
        return TopRow(_NO_PLACE, name, figure, w("provisional"), me in entry.players)
    note = "" if wanted.by is Measure.CHIPS else w.plural("{n} match", "{n} matches", entry.matches)
    return TopRow(str(standing.place), name, figure, note, me in entry.players)


def _line(row: TopRow) -> str:
    # "#4" and not "4.", which Discord would take for a list and renumber.
    place = _MEDALS.get(row.place, row.place if row.place == _NO_PLACE else f"#{row.place}")
    return f"{place} {' · '.join(filter(None, (row.name, row.figure, row.note)))}{' 👈' * row.mine}"


def _title(w: Words, wanted: Selection) -> str:
    if wanted.mode:
        return w("Wins in {mode}", mode=mode_name(w, wanted.mode))
    if wanted.by is Measure.PAIRS:
        return w("Wins as a pair")
    if wanted.period is not Period.ALL and wanted.by is Measure.RATING:
        return w("Rating gained")
    if wanted.period is not Period.ALL and wanted.by is Measure.CHIPS:
        return w("Chips won")
    return w(MEASURE_NAMES[wanted.by])


def _period(w: Words, community: Community, wanted: Selection, now: float, ended: float | None) -> str:
    if wanted.period is Period.MONTH:
        month = format_skeleton("yMMMM", datetime.fromtimestamp(now, UTC), locale=w.language)
        return month.capitalize()
    if wanted.period is not Period.ALL:
        return w(PERIOD_NAMES[wanted.period])
    if ended is not None:
        date = format_date(datetime.fromtimestamp(ended, UTC), locale=w.language)
        return w("Season {n}, ended {date}", n=wanted.season, date=date)
    return w("All time") if community.season == 1 else w("Season {n}", n=community.season)


def _empty(w: Words, wanted: Selection) -> str:
    if wanted.season != CURRENT:
        return w("Nobody was on this board.")
    if wanted.by is Measure.PAIRS:
        return w("Nobody here yet. Play in pairs, with a person as your partner and another against you.")
    if wanted.open_club:
        return w("Nobody here yet. Play someone from another chat to be the first.")
    if wanted.by is Measure.POINTS:
        return w("Nobody here yet. Finish a match to be the first.")
    if wanted.by is Measure.CHIPS and wanted.period is not Period.ALL:
        return w("Nobody here yet. Chips are won in the rooms that have a stake.")
    if wanted.by is Measure.CHIPS:
        return w("Nobody here yet. Play a match or claim today's chips to be the first.")
    return w("Nobody here yet. Play a match against another person to be the first.")
