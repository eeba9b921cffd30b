"""The end of a hand or of the match, as one seat's page draws it."""

from bot.language.text import plain
from bot.language.words import Words
from bot.model.names import seat_name
from bot.model.progress import Phase
from bot.model.views import TableView
from bot.screens.heading import heading
from bot.screens.live import messages, parts
from bot.screens.live.play import name_at
from bot.screens.plates import sides
from bot.screens.verdicts import ends_coto, headline, verdict, winners
from bot.ui.screen import Screen
from render.scenes import SumScene


def result_state(
    w: Words, table: TableView, screen: Screen, scene: SumScene, gain: messages.GainData | None
) -> messages.ResultData:
    seats = range(len(table.seats))
    names, in_chat = [name_at(w, table, n) for n in seats], [seat_name(w, table, n) for n in seats]
    won = headline(w, table, in_chat)
    shown = {plain(heading(w, table)), won, f"🏆 {won}", verdict(w, table, in_chat)}
    rows = sorted(zip(sides(table), scene.rows, strict=True), key=lambda side: table.seat not in side[0])
    return {
        "kind": "result",
        "cloth": scene.cloth,
        "headline": _own_win(w, table, names) or headline(w, table, names),
        "verdict": verdict(w, table, names),
        "cards": [str(card) for card in scene.cards],
        "headings": [w("Last trick") if column == w("Last") else column for column in scene.columns],
        "sides": [
            {
                "name": w.listed(
                    [w("You")] * (table.seat in side) + [names[n] for n in side if n != table.seat]
                ),
                "faces": [parts.faces(table)[seat] for seat in side],
                "team": parts.team_of(table, side[0]),
                "figures": list(row.figures),
                "note": row.note,
                "won": row.won,
                "tally": table.tally[side[0]],
            }
            for side, row in rows
        ],
        "goal": scene.hands_to_win,
        "counts_losses": scene.counts_losses,
        "gain": gain,
        "notes": parts.notes(screen.text, shown),
        "buttons": [parts.button(button) for row in screen.buttons for button in row],
    }


def _own_win(w: Words, table: TableView, names: list[str]) -> str:
    """The headline in the second person, if the reader has won alone or with one other; else ""."""
    rules, won = table.options.rules, winners(table)
    if table.seat not in won or len(won) > min(2, len(names) - 1) or ends_coto(table):
        return ""
    partner = next((names[seat] for seat in won if seat != table.seat), None)
    if table.phase is Phase.OVER:
        return w("You and {name} win the match", name=partner) if partner else w("You win the match")
    if rules.middle_loses:
        return ""  # who lost is the news
    if rules.to_101:
        return w("You and {name} win the game", name=partner) if partner else w("You win the game")
    return w("You and {name} win the hand", name=partner) if partner else w("You win the hand")
