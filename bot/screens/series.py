"""The running tally of a match and its rematches."""

from bot.language.text import Text, bold, join
from bot.language.words import Words
from bot.model.people import shown_name
from bot.model.views import TableView

_LETTERS = 40  # for all the names together, so that the tally takes two lines of a phone at most


def series_line(w: Words, table: TableView) -> Text:
    """The matches that each side has won, as in "Ana 3, Bea 2"; nothing outside a rematch."""
    if not table.series:
        return ()
    room = _LETTERS // sum(len(names) for names, _ in table.series)

    def side(names: tuple[str, ...], wins: int) -> Text:
        return join(
            " ", (" + ".join(shown_name(name or w("Someone"), room) for name in names), bold(str(wins)))
        )

    return join(" ", ("🔁", join(", ", (side(names, wins) for names, wins in table.series))))
