"""What reviews share: an action in a few signs, and the plot of the chance of winning."""

from collections.abc import Collection, Sequence

from bot.language.words import Words
from bot.model.names import SUIT_SIGNS, card_sign, suit_name
from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import Card
from render.scenes import ChancePlot


def action_sign(w: Words, action: Action) -> str:
    match action:
        case Card():
            return card_sign(action)
        case Song(suit, points):
            return w("Sing {points} {sign}", points=points, sign=SUIT_SIGNS[suit])
        case Bid(points):
            return str(points)
        case Trumps(suit):
            return f"{suit_name(w, suit)} {SUIT_SIGNS[suit]}"
    return {Call.TUTE: w("¡Tute!"), Call.SWAP: w("Exchange"), Call.PASS: w("Pass")}[action]


def chance_plot(
    w: Words, chances: Sequence[float], step: int, marked: Collection[int] = (), whose: str = ""
) -> ChancePlot:
    """Plot the chance of winning: the reader's own, unless `whose` names someone."""
    label = w("Chance of winning: {name}", name=whose) if whose else w("Your chance, from what you could see")
    return ChancePlot(label, tuple(round(100 * chance) for chance in chances), step, tuple(sorted(marked)))


def plot_in_words(w: Words, plot: ChancePlot) -> str:
    return w("{label}, trick by trick (%): {all}.", label=plot.label, all=" ".join(map(str, plot.percents)))
