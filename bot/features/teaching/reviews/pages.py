"""A finished hand, trick by trick: every card face up, the chance of winning, and the costliest choices."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.features.teaching.reviews.rounds import Round
from bot.features.teaching.reviews.tips import TIPS
from bot.features.teaching.verbs import TeachingVerb
from bot.language.text import Text, bold, lines
from bot.language.words import Words, mark
from bot.model.names import card_name, seat_name, suit_name, the_card
from bot.model.people import shown_name
from bot.model.views import TableView
from bot.screens import terms
from bot.screens.description import by_suit
from bot.screens.events import song_name
from bot.screens.plates import plates
from bot.screens.reasons import REASONS
from bot.screens.reviewing import action_sign, chance_plot, plot_in_words
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import filled_rows, pager
from bot.ui.screen import Button, Rows, Screen, Tone
from engine.actions import Call, Move, Song, Trumps
from engine.cards import Card
from engine.players.teaching import Slip
from render.scenes import ChancePlot, ReviewScene

COSTLIEST = "worst"  # in a button, in the place of a step

_PLAYED = mark("👉 You played {played} ({low}%)\nBetter: *{better}* ({high}%)")
_CHOSE = mark("👉 You chose {played} ({low}%)\nBetter: *{better}* ({high}%)")
_MOST_SLIPS = 2  # a player learns more from two than from a list
_SHORT_NAME = 12  # in words alone, four hands must fit a phone


class Review(NamedTuple):
    table: TableView  # as it stood when the hand ended
    rounds: Sequence[Round]
    followed: int  # the seat whose chances these are
    chances: Sequence[float] | None  # before each round, and after the last; None if the expert was busy
    slips: Sequence[Slip] | None  # costliest first; None likewise
    chose: bool  # the reader made a choice in this hand
    neighbours: Sequence[TableView] = ()  # the hands before and after
    deal_finished: bool = True  # nobody has this deal still to play

    @property
    def slips_by_step(self) -> dict[int, Slip]:
        """The slips to show, costliest first, and one at most for a round."""
        step_of_move = [step for step, shown in enumerate(self.rounds) for _ in shown.moves]
        found: dict[int, Slip] = {}
        for slip in self.slips or ():
            if len(found) < _MOST_SLIPS:
                found.setdefault(step_of_move[slip.move], slip)
        return found


def review_page(w: Words, review: Review, step: int | None = None) -> Screen:
    """One round of the hand, counted from 0; by default, that of the costliest slip."""
    slips = review.slips_by_step
    step = next(iter(slips), 0) if step is None else step
    table, scene = review.table, _scene(w, review, step)
    several = review.neighbours or table.options.hands > 1
    heading = (w("Review"), *([_hand_name(w, table)] if several else []), _round_name(w, review.rounds[step]))
    body = _slip(w, slips[step]) if step in slips else lines(_swing(w, scene.plot), _verdict(w, review))
    text = lines(bold(" · ".join(heading)), body)
    return Screen(text, scene, _in_words(w, table, scene), _buttons(w, review, step))


def no_cards_page(
    w: Words, table: TableView, neighbours: Sequence[TableView], *, deal_finished: bool
) -> Screen:
    """The review of a hand that got no further than its auction."""
    text = lines(bold(w("Review")), w("No card was played in this hand."))
    return Screen(text, buttons=filled_rows(_last_row(w, table, neighbours, deal_finished=deal_finished)))


def _hand_name(w: Words, table: TableView) -> str:
    if not table.options.rules.to_101:
        return w("Hand {n}", n=table.counted_hand)
    n = table.counted_hand
    return w("Vueltas {n}", n=n) if table.hand.vueltas else w("Game {n}", n=n)


def _round_name(w: Words, shown: Round) -> str:
    return w("Auction") if shown.trick is None else w("Trick {n}", n=shown.trick + 1)


def _swing(w: Words, plot: ChancePlot | None) -> str:
    if plot is None:
        return ""
    before, after = plot.percents[plot.step : plot.step + 2]
    return w("Chance of winning: {before}% to {after}%", before=before, after=after)


def _verdict(w: Words, review: Review) -> Text:
    if review.slips is None:
        return w.rich("The expert is busy, and will give its view when you next turn the page.")
    if review.table.seat is None:
        return ()
    if not review.chose:
        return w.rich("You made no choice of your own in this hand.")
    if not review.slips:
        return w.rich("👏 *Well played:* the expert found no clearly better move for you.")
    return w.rich("⚠️ marks where you could have played better.")


def _slip(w: Words, slip: Slip) -> Text:
    choice = w.rich(
        _PLAYED if isinstance(slip.played, Card) else _CHOSE,
        played=action_sign(w, slip.played),
        low=round(100 * slip.chance_played),
        better=action_sign(w, slip.better),
        high=round(100 * slip.chance_better),
    )
    why = w(REASONS[slip.reason]) if slip.reason else w("The slip: {slip}.", slip=w(TIPS[slip.kind].name))
    return lines(choice, why)


def _scene(w: Words, review: Review, step: int) -> ReviewScene:
    table, shown, slips = review.table, review.rounds[step], review.slips_by_step
    rules, seats, named = table.options.rules, range(len(shown.held)), plates(w, table)
    cards = {move.seat: move.action for move in shown.moves if isinstance(move.action, Card)}
    calls = [[m for m in shown.moves if m.seat == n and not isinstance(m.action, Card)] for n in seats]
    points = [shown.after.points[rules.side(seat)] for seat in seats if shown.trick is not None]
    better = slips[step].better if step in slips else None
    whose = named[review.followed].name if table.seat is None else ""
    title = _round_name(w, shown)
    if shown.trick is not None:
        title = w("Trick {n} of {of}", n=shown.trick + 1, of=(review.rounds[-1].trick or 0) + 1)
    assert shown.after.trumps
    return ReviewScene(
        cloth=table.options.room.cloth,
        title=title,
        plates=named,
        held=shown.held,
        played=tuple(map(cards.get, seats)),
        leader=shown.moves[0].seat,
        winner=shown.after.soloist if shown.trick is None else shown.winner,
        trumps=shown.after.trumps,
        trumps_label=w("Trumps"),
        better=better if isinstance(better, Card) else None,
        better_label=w("Better"),
        calls=tuple(", ".join(_call_name(w, call) for call in made) for made in calls),
        points=tuple(terms.in_halves(w, rules, n) or f"{n} {w('pts')}" for n in points),
        plot=chance_plot(w, review.chances, step, slips, whose) if review.chances else None,
    )


def _call_name(w: Words, move: Move) -> str:
    """A call, for the picture: with no emoji, which it can't draw."""
    match move.action:
        case Song():
            return song_name(w, move.action)
        case Trumps(suit):
            return suit_name(w, suit)
        case Call.SWAP:
            return w("takes {card}", card=the_card(w, move.shown[0]))
    return action_sign(w, move.action)


def _in_words(w: Words, table: TableView, scene: ReviewScene) -> str:
    said, players = [w("Trumps: {suit}.", suit=suit_name(w, scene.trumps))], len(scene.held)
    for seat in ((scene.leader + place) % players for place in range(players)):
        card, name = scene.played[seat], shown_name(seat_name(w, table, seat), _SHORT_NAME)
        did = (scene.calls[seat], card_name(w, card) if card else "", *scene.points[seat : seat + 1])
        line = w("{names}: {figure}", names=name, figure=", ".join(filter(None, did)) or "–")
        said.append("👑 " * (seat == scene.winner) + line)
        said.append(f"({by_suit(w, scene.held[seat])})" if scene.held[seat] else "")
    return "\n".join(filter(None, (*said, plot_in_words(w, scene.plot) if scene.plot else "")))


def _buttons(w: Words, review: Review, step: int) -> Rows:
    table, slips = review.table, review.slips_by_step
    costly = [
        Button(f"⚠️ {_round_name(w, review.rounds[at])}", _page_id(table, at, "s"))
        for at in sorted(slips)
        if at != step
    ]
    turns = pager(step, len(review.rounds) - 1, partial(_page_id, table))
    if step not in slips:
        return filled_rows(
            turns, costly, _last_row(w, table, review.neighbours, deal_finished=review.deal_finished)
        )
    # The reason takes the room of a third row.
    again = button_id(TeachingVerb.TRY_AGAIN, table.id, table.hand_number, slips[step].move)
    offered = [Button(w("Try it again"), again, Tone.GREEN)] if review.deal_finished else []
    return filled_rows(
        turns, (*offered, *costly, *_last_row(w, table, (), deal_finished=review.deal_finished))
    )


def _last_row(
    w: Words, table: TableView, neighbours: Sequence[TableView], *, deal_finished: bool
) -> list[Button]:
    row = [Button(_hand_name(w, hand), _page_id(hand, COSTLIEST, "h")) for hand in neighbours]
    return [*row, Button(w("Export"), button_id(Verb.EXPORT, table.id))] if deal_finished else row


def _page_id(hand: TableView, step: int | str, slot: object) -> str:
    """The id of a button to a page of the review. `slot` tells apart two that lead to the same."""
    return button_id(TeachingVerb.REVIEW_STEP, hand.id, hand.hand_number, step, slot)
