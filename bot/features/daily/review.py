"""Where the expert, in the player's seat and seeing only what they saw, does otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.features.daily import trial
from bot.features.daily.opponent import Opponent
from bot.features.daily.store.deals import DayDeal
from bot.features.daily.verbs import DailyVerb
from bot.features.daily.wording import DailyPage
from bot.language.text import bold, lines
from bot.language.words import Words
from bot.model.names import card_name, suit_name
from bot.screens.reviewing import action_sign, chance_plot, plot_in_words
from bot.screens.terms import signed
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import pager
from bot.ui.screen import Button, Screen
from engine.actions import Action
from engine.cards import in_order
from engine.players import Level
from engine.state import Hand
from engine.view import View, view_of
from render.scenes import LessonRow, LessonScene


class Difference(NamedTuple):
    view: View
    played: Action
    expert: Action


async def differences(opponent: Opponent, dealt: DayDeal, finished: Hand) -> list[Difference]:
    found, hand = [], Hand.start(finished.deal)
    for move in finished.moves:
        if move.seat == trial.SEAT and len((view := view_of(hand, trial.SEAT)).legal) > 1:
            expert = await opponent.answer(dealt, view)
            if expert != move.action:
                found.append(Difference(view, move.action, expert))
        hand = trial.after(hand, move.action)
    return found


def milestones(finished: Hand) -> list[View]:
    """What the player could see at the deal, and after each trick."""
    hands = accumulate(
        (move.action for move in finished.moves), trial.after, initial=Hand.start(finished.deal)
    )
    return [view_of(next(same), trial.SEAT) for _, same in groupby(hands, lambda hand: len(hand.tricks))]


def review_page(
    w: Words,
    table: int,
    dealt: DayDeal,
    margin: int,
    found: Sequence[Difference],
    chances: Sequence[float],
    page: int,
) -> Screen:
    every_trick = (Button(w("Every trick"), button_id(Verb.REVIEW, table, 1)),)
    if not found:
        return Screen(
            lines("👏 " + w("The expert would have made every move that you made.")), buttons=(every_trick,)
        )
    page = min(page, len(found) - 1)
    view, played, expert = found[page]
    totals = w(
        "Over the whole hand: you {yours}, the expert in your seat {theirs}.",
        yours=signed(margin),
        theirs=signed(dealt.computers.get(Level.EXPERT, 0)),
    )
    text = lines(
        bold(w("Difference {n} of {of}", n=page + 1, of=len(found))),
        w.rich(
            "You: *{played}* · the expert: *{expert}*",
            played=action_sign(w, played),
            expert=action_sign(w, expert),
        ),
        totals if dealt.computers else "",
    )
    turns = pager(page, len(found) - 1, partial(button_id, DailyVerb.TODAY, DailyPage.REVIEW, table))
    plot = chance_plot(w, chances, len(view.tricks))
    scene = replace(_scene(w, found[page]), plot=plot)
    cards = (f"{row.label}: {', '.join(card_name(w, c) for c in row.cards if c)}" for row in scene.rows)
    return Screen(text, scene, "\n".join((scene.title, *cards, plot_in_words(w, plot))), (turns, every_trick))


def _scene(w: Words, difference: Difference) -> LessonScene:
    view, played, expert = difference
    assert view.trumps
    held = tuple(in_order(view.cards))
    captions = tuple(w("You") if c == played else w("Expert") if c == expert else "" for c in held)
    chosen = tuple(card for card in held if card in (played, expert))
    own = LessonRow(held, w("Your cards") if view.trick else w("Your cards, to lead"), captions, chosen)
    led = [LessonRow(view.trick, w("Led"))] if view.trick else []
    title = w("Trick {n} · trumps: {suit}", n=len(view.tricks) + 1, suit=suit_name(w, view.trumps))
    return LessonScene(title, (*led, own))
