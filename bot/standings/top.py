"""The leaderboard's pages."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from babel.dates import format_date, format_skeleton

from bot.language.text import Text, bold, join, lines, paragraphs
from bot.language.words import Refused, Words, mark
from bot.model.names import MODE_NAMES
from bot.model.people import shown_name
from bot.standings import terms, wording
from bot.standings.ratings import PROVISIONAL_MATCHES
from bot.store.communities import Community
from bot.store.database import Reader
from bot.store.standings import boards
from bot.store.standings.boards import WHOLE_SEASON, Leaderboard, Measure, Standing
from bot.store.standings.players import Player
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from engine.modes import Mode
from render.scenes import TopRow, TopScene

PAGE = 10
CURRENT = 0
_MY_PAGE = 0
_NO_PLACE = "–"
_MEDALS = {"1": "🥇", "2": "🥈", "3": "🥉"}
MEASURE_NAMES: dict[str, str] = {
    Measure.RATING: mark("Rating"),
    Measure.POINTS: mark("Points"),
    Measure.WINS: mark("Wins"),
    Measure.CHIPS: mark("Chips"),
}


@dataclass(frozen=True, slots=True)
class Wanted:
    """Which board, and which page of it."""

    by: Measure = Measure.RATING
    this_month: bool = False
    mode: Mode | None = None
    season: int = CURRENT
    page: int = 1

    def button(self, label: str, slot: str, *, chosen: bool = False, enabled: bool = True) -> Button:
        """`slot` tells apart two buttons that lead to the same page."""
        where = (self.by, int(self.this_month), self.mode or "", self.season, self.page)
        return Button(label, button_id(Verb.TOP, *where, slot), Tone.BLUE if chosen else Tone.PLAIN, enabled)

    def board(self, community: Community, now: float) -> Leaderboard:
        month = terms.month_of(now) if self.this_month else WHOLE_SEASON
        purses = self.by is Measure.CHIPS and not self.this_month and self.season == CURRENT
        return Leaderboard(community.id, self.season or community.season, month, self.mode or self.by, purses)


async def first_board(db: Reader, community: Community, now: float) -> Wanted:
    """Ratings; but points where people have so far only played against computers."""
    for wanted in (Wanted(Measure.RATING), Wanted(Measure.POINTS)):
        if await boards.size(db, wanted.board(community, now)):
            return wanted
    return Wanted()


def chips_are_off() -> Refused:
    return Refused("Chips are switched off here.")


async def top(db: Reader, w: Words, community: Community, me: Player, wanted: Wanted, now: float) -> Screen:
    if wanted.by is Measure.CHIPS and not community.chips:
        raise chips_are_off()
    board = wanted.board(community, now)
    size, mine = await boards.size(db, board), await boards.standing(db, board, me.id)
    pages = max(1, -(-size // PAGE))
    asked = mine.position // PAGE + 1 if mine and wanted.page == _MY_PAGE else wanted.page
    wanted = replace(wanted, page=min(max(asked, 1), pages))
    listed = await boards.page(db, board, (wanted.page - 1) * PAGE, PAGE)

    rows = tuple(_row(w, wanted, name, standing, standing.entry.player == me.id) for name, standing in listed)
    own = None
    if not any(row.mine for row in rows):
        absent = TopRow(_NO_PLACE, shown_name(me.name), "", w("not ranked yet"), mine=True)
        own = _row(w, wanted, me.name, mine, True) if mine else absent
    ended = await boards.season_end(db, community.id, wanted.season) if wanted.season else None
    paging = w("page {page} of {pages}", page=w.number(wanted.page), pages=w.number(pages))
    subtitle = " · ".join(
        filter(None, (_period(w, community, wanted, now, ended), paging if pages > 1 else ""))
    )
    scene = TopScene(_title(w, wanted), subtitle, rows, own, "" if rows else _empty(w, wanted))

    provisional = any(standing.entry.provisional for _, standing in listed)
    text = paragraphs(
        join(" · ", (bold(f"🏆 {scene.title}"), subtitle)),
        lines(*map(_line, rows)) or scene.empty,
        _line(own) if own else "",
        w("A rating is provisional for {n} matches.", n=PROVISIONAL_MATCHES) if provisional else "",
    )
    # The text already says all that the picture does.
    alt = f"{w('Leaderboard')} · {scene.title} · {subtitle}"
    return Screen(text, scene, alt, _buttons(w, community, wanted, pages))


def _row(w: Words, wanted: Wanted, name: str, standing: Standing, mine: bool) -> TopRow:
    entry = standing.entry
    if wanted.this_month and wanted.by in (Measure.RATING, Measure.CHIPS):
        figure = wording.signed(w, entry.figure)
    else:
        figure = str(entry.figure) if wanted.by is Measure.RATING else w.number(entry.figure)
    if entry.provisional:
        return TopRow(_NO_PLACE, shown_name(name), figure, w("provisional"), mine)
    note = w.plural("{n} match", "{n} matches", entry.matches) if entry.matches else ""
    return TopRow(str(standing.place), shown_name(name), figure, note, mine)


def _line(row: TopRow) -> Text:
    # "#4" and not "4.", which Discord would take for a list and renumber.
    place = _MEDALS.get(row.place, row.place if row.place == _NO_PLACE else f"#{row.place}")
    said = join(" · ", (bold(row.name) if row.mine else row.name, row.figure and bold(row.figure), row.note))
    return join(" ", (place, said, "👈" if row.mine else ""))


def _title(w: Words, wanted: Wanted) -> str:
    if wanted.mode:
        return w("Wins in {mode}", mode=w(MODE_NAMES[wanted.mode]))
    if wanted.this_month and wanted.by is Measure.RATING:
        return w("Rating gained")
    if wanted.this_month and wanted.by is Measure.CHIPS:
        return w("Chips won")
    return w(MEASURE_NAMES[wanted.by])


def _period(w: Words, community: Community, wanted: Wanted, now: float, ended: float | None) -> str:
    if wanted.this_month:
        month = format_skeleton("yMMMM", datetime.fromtimestamp(now, UTC), locale=w.language)
        return month.capitalize()
    if ended is not None:
        date = format_date(datetime.fromtimestamp(ended, UTC), locale=w.language)
        return w("Season {n}, ended {date}", n=wanted.season, date=date)
    return _whole_season(w, community)


def _whole_season(w: Words, community: Community) -> str:
    return w("All time") if community.season == 1 else w("Season {n}", n=community.season)


def _empty(w: Words, wanted: Wanted) -> str:
    if wanted.season != CURRENT:
        return w("Nobody was on this board.")
    if wanted.by is Measure.POINTS:
        return w("Nobody here yet. Finish a match to be the first.")
    if wanted.by is Measure.CHIPS and wanted.this_month:
        return w("Nobody here yet. Chips are won in the rooms that have a stake.")
    if wanted.by is Measure.CHIPS:
        return w("Nobody here yet. Play a match or claim today's chips to be the first.")
    return w("Nobody here yet. Play a match against another person to be the first.")


def _buttons(w: Words, community: Community, wanted: Wanted, pages: int) -> tuple[tuple[Button, ...], ...]:
    first = replace(wanted, page=1)
    measures = [
        replace(first, by=by, mode=None).button(w(MEASURE_NAMES[by]), "b", chosen=by is wanted.by)
        for by in Measure
        if community.chips or by is not Measure.CHIPS
    ]
    modes = [
        # Pressing the chosen mode again goes back to all of them.
        replace(first, mode=None if mode == wanted.mode else Mode(mode)).button(
            w(label), "m", chosen=mode == wanted.mode
        )
        for mode, label in MODE_NAMES.items()
        if wanted.by is Measure.WINS
    ]
    periods = [
        replace(first, this_month=month, season=CURRENT).button(
            label, "p", chosen=wanted.season == CURRENT and month == wanted.this_month
        )
        for month, label in ((False, _whole_season(w, community)), (True, w("This month")))
    ]
    shown = wanted.season or community.season
    seasons = [
        replace(first, this_month=False, season=number).button(label.format(w("Season {n}", n=number)), "s")
        for number, label in ((shown - 1, "‹ {}"), (shown + 1, "{} ›"))
        if 1 <= number < community.season
    ]
    turns = (
        ("⏮", 1),
        ("◀", max(1, wanted.page - 1)),
        (w("Me"), _MY_PAGE),
        ("▶", min(pages, wanted.page + 1)),
        ("⏭", pages),
    )
    pager = [
        replace(wanted, page=page).button(label, f"t{slot}", enabled=page != wanted.page)
        for slot, (label, page) in enumerate(turns)
        if pages > 1
    ]
    profile = Button(w("My profile"), button_id(Verb.PROFILE))
    return tuple(tuple(row) for row in (pager, measures, modes, periods, [*seasons, profile]) if row)
