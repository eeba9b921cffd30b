"""The score screens, called sums, at the end of a hand and of the match."""

from bot.language.text import Text, bold, lines, plain
from bot.language.words import Words
from bot.model.names import seat_name
from bot.model.progress import Phase, Wait
from bot.model.views import TableView
from bot.screens import scores, terms
from bot.screens.description import tally_line
from bot.screens.fitting import alt_text, fitted
from bot.screens.heading import heading
from bot.screens.plates import plates
from bot.screens.position import countdown
from bot.screens.series import series_line
from bot.screens.verdicts import headline, verdict, winners
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Rows, Screen, Tone
from engine.actions import Song
from engine.cards import Card
from engine.view import View
from render.scenes import SumScene


def sum_screen(w: Words, table: TableView, standings: Text = ()) -> Screen:
    """The hand that has just ended, with what comes next."""
    footer = standings if table.phase is Phase.OVER else _next_deal(w, table)
    return _sum(w, table, footer, _buttons(w, table))


def own_sum_screen(w: Words, table: TableView, standings: Text = ()) -> Screen:
    """A player's own sum, which is only a line or two where their chat shows the sum in public."""
    if not table.has_display or table.paused or table.choices.words_only:
        return sum_screen(w, table, standings)
    why = verdict(w, table, _names(w, table)) if _someone_left(table) else _score_line(table)
    return Screen(lines(_headline(w, table), why), buttons=_buttons(w, table))


def past_sum_screen(w: Words, table: TableView) -> Screen:
    """An earlier hand's sum, as it stays in the chat."""
    review = review_row(w, table)
    return _sum(w, table, (), (review,) if review else ())


def review_row(w: Words, table: TableView) -> tuple[Button, ...]:
    """The button that reviews the last hand played: one that is over, or broken off as the table closed."""
    played = [n for n, hand in enumerate(table.hands, 1) if hand.moves and (hand.result or table.ending)]
    if not played or not (table.ending or table.hands[played[-1] - 1].tricks):
        return ()
    return (Button(w("Review"), button_id(Verb.REVIEW, table.id, played[-1])),)


def _onward(w: Words, table: TableView) -> tuple[Button, ...]:
    if table.phase is not Phase.OVER:
        return (Button(w("Next hand"), button_id(Verb.NEXT_HAND, table.id, table.hand_number), Tone.GREEN),)
    if not table.kind.has_rematch:
        return ()
    label = w("Rematch · {n} 🪙", n=w.number(table.stake)) if table.stake else w("Rematch")
    return (Button(label, button_id(Verb.REMATCH, table.id), Tone.GREEN),)


def _buttons(w: Words, table: TableView) -> Rows:
    return filled_rows((*_onward(w, table), *review_row(w, table)))


def _next_deal(w: Words, table: TableView) -> Text:
    if table.wait is not Wait.NEXT_DEAL or table.next_deal_in is None:
        return ()
    return w.rich(
        "The next hand is dealt {when}.", when=countdown(table, w("in {n} s", n=table.next_deal_in))
    )


def _names(w: Words, table: TableView) -> list[str]:
    return [seat_name(w, table, seat) for seat in range(len(table.seats))]


def _headline(w: Words, table: TableView) -> Text:
    return bold("🏆 " * (table.phase is Phase.OVER) + headline(w, table, _names(w, table)))


def _score_line(table: TableView) -> str:
    """The hand's score with the reader's side first: "87 – 43"."""
    view = table.hand
    assert table.seat is not None
    if view.result is None:
        return ""
    if view.auction:
        scored = table.tally if table.phase is Phase.OVER else view.result.score
        return f"{table.taken[table.seat].name} {terms.signed(scored[table.seat])}"
    own = view.rules.side(table.seat)
    return " – ".join(map(str, (*view.points[own:], *view.points[:own])))


def _sum(w: Words, table: TableView, footer: Text, buttons: Rows) -> Screen:
    rules, drawn = table.options.rules, [plate.name for plate in plates(w, table)]
    scene = SumScene(
        cloth=table.options.room.cloth,
        headline=headline(w, table, drawn),
        verdict=verdict(w, table, drawn),
        columns=scores.headings(w, table),
        rows=scores.rows(w, table, winners(table)),
        hands_to_win=1 if rules.auction else table.options.hands,
        cards=_deciding_cards(table.hand),
        match_over=table.phase is Phase.OVER,
        counts_losses=rules.middle_loses,
    )
    won, why = _headline(w, table), verdict(w, table, _names(w, table))
    series = series_line(w, table)
    parts = (
        (4, heading(w, table)),
        (1, won),
        (3, why if _someone_left(table) else ""),
        (2, series),
        (0, footer),
    )
    text, _ = fitted(parts, room=14 - 2 * len(buttons))
    said = [plain(won), why, *scores.in_words(w, table), tally_line(w, table), plain(series)]
    if table.choices.words_only:  # the alt text follows the text, so it need not repeat it
        said = [line for line in said if line not in plain(text).splitlines()]
    return Screen(text, scene, alt_text(*said), buttons)


def _someone_left(table: TableView) -> bool:
    """Whether the match ended with someone gone, so that the figures may not explain who won."""
    return table.phase is Phase.OVER and any(seat.gone for seat in table.taken)


def _deciding_cards(view: View) -> tuple[Card, ...]:
    """The Tute, the song or the trick that ended the hand."""
    if view.result is None or not view.tricks:
        return ()
    last = view.moves[-1]
    if isinstance(last.action, Song):
        return view.rules.song_cards(last.action.suit)
    return last.shown or view.tricks[-1].cards
