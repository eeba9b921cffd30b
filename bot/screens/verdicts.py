"""Who has won a hand or a match, and why. Names come as the text or the picture writes them."""

from itertools import takewhile

from bot.language.words import Words, mark
from bot.model.names import counts_buenas
from bot.model.progress import Ending, Phase, Presence
from bot.model.views import TableView
from engine.auction import MOST_PASSED_DEALS
from engine.result import Verdict

_COTO = 3  # games
_VERDICTS = {
    Verdict.MOST_POINTS: mark("Won on points"),
    Verdict.TIE_BROKEN: mark("A tie: the latest trick decides"),
    Verdict.TUTE: mark("¡Tute!"),
    Verdict.EVERY_TRICK: mark("¡Capote! Every trick to one player"),
    Verdict.EVERY_TRICK_BUT_SANG: mark("Every trick, but with a song: that loses"),
    Verdict.MIDDLE: mark("The middle score loses"),
    Verdict.SHARED_SCORE: mark("No middle: equal scores lose"),
    Verdict.LOWER_OF_TWO: mark("Only two took tricks: the lower loses"),
    Verdict.MOST_TRICKS: mark("A tie: most tricks decide"),
    Verdict.REACHED_101: mark("101 reached"),
    Verdict.BOTH_REACHED_101: mark("Both have 101: the last trick decides"),
    Verdict.VUELTAS_FOLLOW: mark("Nobody has 101: the points carry over"),
    Verdict.BID_MADE: mark("The bid of {bid} is made"),
    Verdict.BID_FAILED: mark("The bid of {bid} fails"),
    Verdict.ALL_PASSED: mark("The cards are dealt again"),
}


def winners(table: TableView) -> tuple[int, ...]:
    """The seats that won the match once it is over, and until then the hand."""
    if table.phase is Phase.OVER:
        return table.winners
    return table.hand.result.winners if table.hand.result else ()


def ends_coto(table: TableView) -> bool:
    """Whether the news is a coto: a match that is one, or the first of a match to two."""
    rules, games = table.options.rules, table.options.hands
    if table.phase is Phase.OVER:
        return counts_buenas(rules) and games == _COTO and not rules.two_cotos
    return rules.two_cotos and max(table.tally) == games


def headline(w: Words, table: TableView, names: list[str]) -> str:
    rules, won = table.options.rules, winners(table)
    listed, count = w.listed([names[seat] for seat in won]), len(won)
    if table.phase is Phase.OVER:
        if count == len(names):
            return w("The match is drawn")
        if ends_coto(table):
            return w.plural(
                "{names} wins the match: a coto!", "{names} win the match: a coto!", count, names=listed
            )
        return w.plural("{names} wins the match", "{names} win the match", count, names=listed)
    if rules.middle_loses:
        lost = [name for seat, name in enumerate(names) if seat not in won]
        return w.plural("{names} loses the hand", "{names} lose the hand", len(lost), names=w.listed(lost))
    if not won:
        return w("Everyone passes") if rules.auction else w("On to the vueltas")
    if ends_coto(table):
        return w.plural("{names} wins a coto", "{names} win a coto", count, names=listed)
    if rules.to_101:
        return w.plural("{names} wins the game", "{names} win the game", count, names=listed)
    return w.plural("{names} wins the hand", "{names} win the hand", count, names=listed)


def verdict(w: Words, table: TableView, names: list[str]) -> str:
    view = table.hand
    gone = [name for name, seat in zip(names, table.taken, strict=True) if seat.gone]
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
        losers = [name for n, name in enumerate(names) if n not in view.result.winners]
        return w("In the middle: {names}", names=w.listed(losers))
    if table.phase is Phase.OVER and view.auction:
        return w("Highest total")
    if view.result.verdict is Verdict.ALL_PASSED and _passed_in_a_row(table) % MOST_PASSED_DEALS == 0:
        return w("Three deals with no bid: the hand counts, with no score")
    return w(_VERDICTS[view.result.verdict], bid=view.auction.highest if view.auction else 0)


def _passed_in_a_row(table: TableView) -> int:
    passed = takewhile(lambda hand: hand.auction and hand.auction.all_passed, reversed(table.hands))
    return len(list(passed))
