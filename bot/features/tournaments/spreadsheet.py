"""A tournament's standings and results, as CSV for Excel and Sheets."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from bot.features.tournaments import wording
from bot.features.tournaments.model import Decision, Format, Tournament
from bot.features.tournaments.standings import standings
from bot.language.words import Words, mark
from bot.model.people import Place
from bot.ui.screen import Document

_HOW = {
    None: mark("To be played"),
    Decision.PLAYED: mark("Played out"),
    Decision.CONCEDED: mark("Conceded"),
    Decision.BYE: mark("bye"),
    Decision.WALKOVER: mark("Walkover"),
    Decision.NO_SHOW: mark("No-show"),
    Decision.BOTH_ABSENT: mark("Both absent"),
    Decision.NOT_MET: mark("Did not meet"),
    Decision.NO_RESULT: mark("No result"),
    Decision.VOIDED: mark("Voided"),
}
# Where a cell would be read as a formula, a number or a date: at its start, or after the other separator.
_NOT_TEXT = re.compile(r"(?:^|(?<=[,;]))(?=[\s\"]*[=+\-@＝＋－＠])|^(?=\d)")

_Row = Sequence[str | int]


def spreadsheet(w: Words, t: Tournament, viewer: Place, locale: str | None) -> Document:
    """Build the CSV file. Its byte order mark tells Excel that it is UTF-8."""
    teams, text = wording.team_names(w, t, viewer), io.StringIO()
    heading = (wording.title(w, t, viewer), wording.game(w, t))
    rows = (heading, (), *_standings(w, t, teams), (), *_results(w, t, teams))
    csv.writer(text, delimiter=_separator(locale or w.language)).writerows(
        [_NOT_TEXT.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return Document(f"tournament-{t.id}.csv", text.getvalue().encode("utf-8-sig"))


def _separator(locale: str) -> str:
    """The column separator. Excel splits at semicolons wherever the comma is the decimal mark."""
    try:
        return ";" if get_decimal_symbol(Locale.parse(locale.replace("-", "_"))) == "," else ","
    except (ValueError, UnknownLocaleError):
        return ","


def _standings(w: Words, t: Tournament, teams: Mapping[int, str]) -> Iterator[_Row]:
    swiss = t.format is Format.SWISS
    yield (
        w("Place"),
        w("Name"),
        w("Played"),
        w("Won"),
        *[w("Opponents' wins")] * swiss,
        w("Points difference"),
    )
    rows = standings(t)
    for place, row in enumerate(rows, 1):
        if t.format is Format.KNOCKOUT:  # those who went out in the same round share a place
            place = 1 + sum(other.wins > row.wins for other in rows)
        yield place, teams[row.team], row.played, row.wins, *[row.opposition] * swiss, row.margin


def _results(w: Words, t: Tournament, teams: Mapping[int, str]) -> Iterator[_Row]:
    scores = (f"{label} {side}" for label in (w("Games"), w("Card points")) for side in "AB")
    yield w("Round"), "A", "B", w("Winner"), w("Result"), *scores
    for pairing in t.pairings:
        names = (teams[team] for team in (*pairing.teams, pairing.winner))
        yield pairing.round, *names, w(_HOW[pairing.decision]), *(pairing.score or ("",) * 4)
