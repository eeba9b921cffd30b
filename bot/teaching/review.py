"""After a hand, in private: its tricks with every card face up, and the player's costliest decisions."""

from collections.abc import Sequence

from bot.language.text import Text, bold, lines, paragraphs
from bot.language.words import Refused, Words, mark
from bot.model.names import SUIT_SIGNS, card_name, card_sign, seat_name, suit_name
from bot.model.people import PersonId
from bot.model.table import Table
from bot.model.views import TableView
from bot.runtime.thinking import NoAnswer, Thinker
from bot.screens.plates import by_side, plates
from bot.tables.viewing import table_view
from bot.teaching.recall import Recall
from bot.teaching.retrace import Round, decisions, rounds
from bot.ui.buttons import Verb, button_id, unknown_button
from bot.ui.screen import MAX_ALT, Button, Screen, Tone
from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players.teaching import Slip
from render.scenes import ReviewScene

_PLAYED = mark("{mark} Trick {n}: you played {played} ({low}%); better *{better}* ({high}%)")
_CHOSE = mark("{mark} Trick {n}: you chose {played} ({low}%); better *{better}* ({high}%)")


class Reviews:
    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._slips: Recall[tuple[Slip, ...]] = Recall(most=1024)

    async def page(self, w: Words, table: Table, person: PersonId, number: int, trick: int) -> Screen:
        seat, view = table.seat_of(person), table_view(table, person)
        if seat is None:
            raise Refused("Only those who played at this table can see its cards.")
        if table.match is None or not 1 <= number <= _hands_over(view):
            raise Refused("A hand can be reviewed only once it is over.")
        hand = table.match.hands[number - 1]
        played = rounds(hand)
        if trick >= len(played):
            raise unknown_button()
        own = decisions(table, number, seat)
        slips: tuple[Slip, ...] | None
        try:
            key = (table.id, number, seat)
            slips = await self._slips.of(key, lambda: self._thinker.costliest(own))
        except NoAnswer:
            slips = None
        return review_page(w, view, number, played, trick, slips, chose=bool(own))


def review_page(
    w: Words,
    table: TableView,
    number: int,
    played: Sequence[Round],
    trick: int,
    slips: Sequence[Slip] | None,
    *,
    chose: bool = True,
) -> Screen:
    """Hands count from 1 and tricks from 0. Without `slips`, the expert could not be asked."""
    title = w("Trick {n} of {of}", n=trick + 1, of=len(played))
    heading = [w("Review"), *([w("Hand {n}", n=number)] if table.options.hands > 1 else []), title]
    verdict = _verdict(w, slips, trick) if chose else w.rich("You made no choice of your own in this hand.")
    text = paragraphs(lines(bold(" · ".join(heading)), _story(w, table, played[trick])), verdict)
    better = (slip.better for slip in slips or () if slip.trick == trick and isinstance(slip.better, Card))
    scene = _scene(w, table, title, played[trick], next(better, None))
    rows = _buttons(w, table, number, trick, len(played) - 1, slips or ())
    return Screen(text, scene, _in_words(w, table, scene), tuple(row for row in rows if row))


def _hands_over(table: TableView) -> int:
    return sum(hand.turn is None for hand in table.hands)


def _sign(w: Words, action: Action) -> str:
    if isinstance(action, Song):
        return w("Sing {points} {sign}", points=action.points, sign=SUIT_SIGNS[action.suit])
    if isinstance(action, Call):
        return w("¡Tute!") if action is Call.TUTE else w("Exchange")
    assert isinstance(action, Card)
    return card_sign(action)


def _story(w: Words, table: TableView, shown: Round) -> Text:
    turns: dict[int, list[str]] = {}
    for move in shown.moves:
        sign = _sign(w, move.action)
        if move.action is Call.SWAP:
            taken, given = map(card_sign, move.shown)
            sign = f"{given} 🔄 {taken}"
        turns.setdefault(move.seat, []).append(sign)
    told = [
        f"{', '.join(signs)} — {seat_name(w, table, seat)}" + " 👑" * (seat == shown.winner)
        for seat, signs in turns.items()
    ]
    return lines(*told, bold(w("Points after the trick")), by_side(w, table, shown.after.points))


def _verdict(w: Words, slips: Sequence[Slip] | None, trick: int) -> Text:
    if slips is None:
        return w.rich("The expert is busy, and will judge your play when you next turn the page.")
    if not slips:
        return w.rich("👏 *Well played:* the expert found no clearly better move for you.")
    listed = (
        w.rich(
            _PLAYED if isinstance(slip.played, Card) else _CHOSE,
            mark="👉" if slip.trick == trick else "•",
            n=slip.trick + 1,
            played=_sign(w, slip.played),
            low=round(100 * slip.chance_played),
            better=_sign(w, slip.better),
            high=round(100 * slip.chance_better),
        )
        for slip in slips
    )
    key = w("In brackets, your chance of winning the hand, estimated from what you could see then.")
    return lines(bold(w("Where you could have played better")), *listed, key)


def _scene(w: Words, table: TableView, title: str, shown: Round, better: Card | None) -> ReviewScene:
    cards = {move.seat: move.action for move in shown.moves if isinstance(move.action, Card)}
    assert shown.after.trumps
    return ReviewScene(
        cloth=table.options.room.cloth,
        title=title,
        plates=plates(w, table),
        held=shown.held,
        played=tuple(map(cards.get, range(len(shown.held)))),
        leader=shown.moves[0].seat,
        winner=shown.winner,
        trumps=shown.after.trumps,
        trumps_label=w("Trumps"),
        better=better,
        better_label=w("Better"),
    )


def _in_words(w: Words, table: TableView, scene: ReviewScene) -> str:
    said = [w("Trumps: {suit}.", suit=suit_name(w, scene.trumps))]
    for seat, (held, played) in enumerate(zip(scene.held, scene.played, strict=True)):
        names = [card_name(w, card) + (f" ({w('played')})" if card == played else "") for card in held]
        said.append(w("{name} held: {cards}.", name=seat_name(w, table, seat), cards=", ".join(names)))
    return "\n".join(said)[:MAX_ALT]


def _buttons(
    w: Words, table: TableView, number: int, trick: int, last: int, slips: Sequence[Slip]
) -> list[tuple[Button, ...]]:
    def to(label: str, hand: int, step: int, slot: str, tone: Tone = Tone.PLAIN) -> Button:
        # Two buttons may lead to one page, and ids must differ: hence the slot.
        here = (hand, step) == (number, trick)
        made = button_id(Verb.REVIEW_STEP, table.id, hand, step, slot)
        return Button(label, made, Tone.PLAIN if here else tone, enabled=not here)

    paging = (
        to("⏮", number, 0, "f"),
        to("◀", number, max(trick - 1, 0), "b"),
        to("▶", number, min(trick + 1, last), "n", Tone.BLUE),
        to("⏭", number, last, "l"),
    )
    costly = sorted({slip.trick for slip in slips})
    others = (other for other in (number - 1, number + 1) if 1 <= other <= _hands_over(table))
    return [
        paging,
        tuple(to("⚠️ " + w("Trick {n}", n=step + 1), number, step, "s") for step in costly),
        tuple(to(w("Hand {n}", n=other), other, 0, "h") for other in others),
    ]
