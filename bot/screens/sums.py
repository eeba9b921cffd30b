"""The end of a hand, and of the match."""

from dataclasses import replace

from bot.language.text import Text, bold, join, lines, paragraphs, plain
from bot.language.words import Words, mark
from bot.model.names import seat_name
from bot.model.progress import NEXT_DEAL_SECONDS, Ending, Phase, Presence, Wait
from bot.model.views import TableView
from bot.screens.lobby import heading
from bot.screens.plates import plates, sides
from bot.screens.position import countdown, tally_line
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import MAX_TEXT, Button, Screen, Tone
from engine.result import Verdict
from render.scenes import SumRow, SumScene

_VERDICTS = {
    Verdict.MOST_POINTS: mark("Won on points"),
    Verdict.TIE_BROKEN: mark("A tie: the latest trick decides"),
    Verdict.TUTE: mark("¡Tute!"),
    Verdict.EVERY_TRICK: mark("¡Capote! Every trick to one player"),
    Verdict.EVERY_TRICK_BUT_SANG: mark("Every trick, but with a song: that loses"),
    Verdict.MIDDLE: mark("The middle score loses"),
    Verdict.SHARED_SCORE: mark("No middle: equal scores lose"),
    Verdict.LOWER_OF_TWO: mark("Only two took tricks: the lower loses"),
}


def sum_screen(w: Words, table: TableView, standings: Text = ()) -> Screen:
    """The hand that has just ended, with what comes next."""
    finished = sum(hand.turn is None for hand in table.hands)
    review = Button(w("Review"), button_id(Verb.REVIEW, table.id, finished))
    if table.phase is Phase.OVER:
        rematch = Button(w("Rematch"), button_id(Verb.REMATCH, table.id), Tone.GREEN)
        export = Button(w("Export"), button_id(Verb.EXPORT, table.id))
        row = (rematch, review, export) if finished else (rematch,)
        return replace(_sum(w, table, standings), buttons=(row,))
    following: Text = ()
    if table.wait is Wait.NEXT_DEAL:
        soon = w("in {n} s", n=NEXT_DEAL_SECONDS)
        following = w.rich("The next hand is dealt {when}.", when=countdown(table, soon))
    deal = Button(w("Next hand"), button_id(Verb.NEXT_HAND, table.id, table.hand_number), Tone.GREEN)
    return replace(_sum(w, table, following), buttons=((deal, review),))


def past_sum_screen(w: Words, table: TableView) -> Screen:
    """An earlier hand's sum, as it stays in the chat."""
    review = Button(w("Review"), button_id(Verb.REVIEW, table.id, table.hand_number))
    return replace(_sum(w, table, ()), buttons=((review,),))


def _sum(w: Words, table: TableView, footer: Text) -> Screen:
    view, over = table.hand, table.phase is Phase.OVER
    won = table.winners if over else view.result.winners if view.result else ()
    rows = _rows(w, table, won)
    verdict = _verdict(w, table)
    played = view.moves[-1].shown if view.moves else ()
    scene = SumScene(
        cloth=table.options.room.cloth,
        headline=_headline(w, table, won, [plate.name for plate in plates(w, table)]),
        verdict=verdict,
        columns=(w("Cards"), w("Songs"), w("Last"), w("Total")),
        rows=rows,
        hands_to_win=table.options.hands,
        cards=(played or view.tricks[-1].cards) if view.result else (),
        match_over=over,
        counts_losses=table.options.rules.middle_loses,
    )
    names = [seat_name(w, table, n) for n in range(view.players)]
    headline = lines(bold(("🏆 " if over else "") + _headline(w, table, won, names)), verdict)
    sums = lines(
        *(
            _sum_line(w, " + ".join(names[n] for n in seats), row)
            for seats, row in zip(sides(table), rows, strict=True)
        )
    )
    text = paragraphs(lines(heading(w, table), headline), lines(sums, tally_line(w, table)), footer)
    if len(plain(text).encode("utf-16-le")) // 2 > MAX_TEXT:  # the picture and its alt text have the sums
        text = paragraphs(headline, footer)
    return Screen(text, scene, plain(lines(headline, sums, tally_line(w, table))))


def _rows(w: Words, table: TableView, won: tuple[int, ...]) -> tuple[SumRow, ...]:
    view = table.hand
    named, rows = plates(w, table), []
    for seats, total in zip(sides(table), view.points, strict=True):
        cards = sum(trick.points for trick in view.tricks if trick.winner in seats)
        songs = sum(sung.song.points for sung in view.songs if sung.seat in seats)
        side = tuple(named[seat] for seat in seats)
        rows.append(
            SumRow(side, cards, songs, total - cards - songs, total, any(seat in won for seat in seats))
        )
    return tuple(rows)


def _sum_line(w: Words, names: str, row: SumRow) -> Text:
    parts = [w("{n} in cards", n=row.cards)]
    if row.songs:
        parts.append(w("{n} sung", n=row.songs))
    if row.last_trick:
        parts.append(w("{n} for the last trick", n=row.last_trick))
    total = w.rich("{names}: {figure}", names=names, figure=bold(str(row.total)))
    return join(" ", (total, f"({' + '.join(parts)})" if len(parts) > 1 else ""))


def _headline(w: Words, table: TableView, won: tuple[int, ...], names: list[str]) -> str:
    if table.phase is not Phase.OVER and table.options.rules.middle_loses:
        lost = [name for seat, name in enumerate(names) if seat not in won]
        return w.plural("{names} loses the hand", "{names} lose the hand", len(lost), names=w.listed(lost))
    listed = w.listed([names[seat] for seat in won])
    if table.phase is not Phase.OVER:
        return w.plural("{names} wins the hand", "{names} win the hand", len(won), names=listed)
    if len(won) == len(names):
        return w("The match is drawn")
    return w.plural("{names} wins the match", "{names} win the match", len(won), names=listed)


def _verdict(w: Words, table: TableView) -> str:
    view = table.hand
    gone = [seat.name or w("Someone") for seat in table.taken if seat.gone]
    decided_by_leaving = table.phase is Phase.OVER and table.winners != table.won_on_cards
    if table.ending is Ending.CONCEDED and len(table.seats) == 2:
        return w("{name} has conceded", name=w.listed(gone))
    if gone and decided_by_leaving and all(seat.presence is not Presence.LEFT for seat in table.taken):
        return w.plural(
            "{names} was away at the end", "{names} were away at the end", len(gone), names=w.listed(gone)
        )
    if table.ending is Ending.CONCEDED or view.result is None or (gone and decided_by_leaving):
        return w.plural(
            "{names} has left the table", "{names} have left the table", len(gone), names=w.listed(gone)
        )
    if table.phase is Phase.OVER and view.result.verdict is Verdict.MIDDLE:
        losers = [p.name for n, p in enumerate(plates(w, table)) if n not in view.result.winners]
        return w("In the middle: {names}", names=w.listed(losers))
    return w(_VERDICTS[view.result.verdict])
