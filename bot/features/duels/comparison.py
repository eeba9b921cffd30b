"""Where the two sides played one deal differently: first where they parted, then trick by trick."""

from functools import partial

from bot.features.duels.model import Duel
from bot.features.duels.pages import choices
from bot.features.duels.verbs import DuelStep, DuelVerb
from bot.fixed_deals import playing
from bot.fixed_deals.differences import choice_scene, scene_in_words, trick_title
from bot.fixed_deals.playing import SEAT
from bot.language.text import bold, lines
from bot.language.words import Words
from bot.model.names import card_sign
from bot.model.people import shown_name
from bot.screens.reviewing import action_sign
from bot.screens.terms import signed
from bot.ui.buttons import button_id
from bot.ui.rows import filled_rows, pager
from bot.ui.screen import Screen
from engine.cards import Card
from engine.state import Hand
from engine.tricks import Trick
from engine.view import view_of
from render.scenes import LessonRow, LessonScene

_CAPTION_LETTERS = 8


def comparison_page(w: Words, duel: Duel, index: int, side: int, rival: str, page: int) -> Screen:
    dealt = duel.deals[index]
    mine, theirs = (playing.replayed(dealt.deal, dealt.tries[n].actions) for n in (side, 1 - side))
    heading = bold(
        w(
            "Deal {n}: you {yours}, {name} {theirs}",
            n=index + 1,
            yours=signed(playing.margin_of(mine)),
            name=rival,
            theirs=signed(playing.margin_of(theirs)),
        )
    )
    back = (DuelVerb.DUEL.button(w("‹ Back"), DuelStep.SHOW, duel.id),)
    moves = zip(playing.positions(mine), mine.moves, theirs.moves, strict=False)
    if (parting := next(((hand, a.action, b.action) for hand, a, b in moves if a != b), None)) is None:
        return Screen(lines(heading, w("You both made every move alike.")), buttons=(back,))
    fork, my_action, their_action = parting
    later = [
        number
        for number in range(len(fork.tricks) + 1, len(mine.tricks))
        if _own_card(mine.tricks[number]) != _own_card(theirs.tricks[number])
    ]
    page = min(page, len(later))
    if page == 0:
        names = {my_action: w("You"), their_action: shown_name(rival, _CAPTION_LETTERS)}
        scene = choice_scene(w, view_of(fork, SEAT), names)
        chose = choices(w, action_sign(w, my_action), rival, action_sign(w, their_action))
        text = lines(w("Here your ways parted."), chose)
    else:
        number = later[page - 1]
        rows = (_trick_row(w, mine, number, w("You")), _trick_row(w, theirs, number, rival))
        scene = LessonScene(trick_title(w, view_of(fork, SEAT), number + 1), rows)
        my_card, their_card = (card_sign(_own_card(hand.tricks[number])) for hand in (mine, theirs))
        text = choices(w, my_card, rival, their_card)
    turns = pager(page, len(later), partial(button_id, DuelVerb.DUEL, DuelStep.COMPARE, duel.id, index + 1))
    return Screen(
        lines(heading, text), scene, scene_in_words(w, scene), filled_rows(turns if later else (), back)
    )


def _own_card(trick: Trick) -> Card:
    return trick.cards[(SEAT - trick.leader) % 2]


def _trick_row(w: Words, hand: Hand, number: int, name: str) -> LessonRow:
    """A trick in the order played, with the margin as it stood afterwards."""
    trick = hand.tricks[number]
    after = next(position for position in playing.positions(hand) if len(position.tricks) > number)
    margin = signed(playing.margin_of(after))
    if trick.winner == SEAT:
        label = w("{name} · trick won · margin {margin}", name=name, margin=margin)
    else:
        label = w("{name} · trick lost · margin {margin}", name=name, margin=margin)
    captions = tuple("" if card == _own_card(trick) else w("Expert") for card in trick.cards)
    return LessonRow(trick.cards, label, captions, (_own_card(trick),))
