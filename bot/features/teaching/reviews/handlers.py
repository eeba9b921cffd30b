"""The buttons of a review."""

import json
from contextlib import suppress

from async_lru import alru_cache

from bot.features.teaching import store
from bot.features.teaching.private_tables import replace_own_table, seat_of
from bot.features.teaching.reviews import second_try
from bot.features.teaching.reviews.access import (
    deal_is_finished,
    played_hands,
    require_finished_deal,
    require_reader,
)
from bot.features.teaching.reviews.pages import COSTLIEST, Review, no_cards_page, review_page
from bot.features.teaching.reviews.rounds import Decision, decisions, milestones, rounds
from bot.language.words import Refused
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.thinking import NoAnswer
from bot.tables import lobby
from bot.tables.viewing import table_view
from bot.ui.buttons import unknown_button
from bot.ui.reply import DocumentReply, HandReply, Notice, PageReply, Reply
from bot.ui.screen import Document
from engine.cards import Card
from engine.players.teaching import Slip
from engine.record import to_record
from engine.result import result
from engine.state import Hand
from engine.view import View

_REMEMBERED = 256  # reviews, so that turning a page searches nothing


class Reviews:
    def __init__(self, services: Services) -> None:
        self._services, self._tables, self._db = services, services.tables, services.db
        self._chances = alru_cache(_REMEMBERED)(self._find_chances)
        self._slips = alru_cache(_REMEMBERED)(self._find_slips)

    async def open(self, request: Request) -> Reply:
        """Open on the reader's costliest decision."""
        return await self._page(request, None)

    async def turn_page(self, request: Request) -> Reply:
        return await self._page(request, None if request.word(2) == COSTLIEST else request.number(2))

    async def export(self, request: Request) -> Reply:
        table = await self._table(request)
        await require_finished_deal(self._tables, table)
        if not (hands := played_hands(table, deal_finished=True)):
            raise Refused("No hand has been played at this table yet.")
        records = "".join(json.dumps(to_record(hand)) + "\n" for hand in hands.values())
        caption = request.w(
            "Every deal and move of the match: for the tute replay command, or to send with a bug report."
        )
        return DocumentReply(Document(f"tute-{table.id}.jsonl", records.encode()), caption)

    async def try_again(self, request: Request) -> Reply:
        """Replay from a decision. The arguments are the table, the hand, and the moves before it."""
        table, number, move = await self._table(request), request.number(1), request.number(2)
        seat = lobby.require_seat(table, request.who)
        if not await deal_is_finished(self._tables, table):
            raise Refused("Others may still have this deal to play. Try it again once they have.")
        hand = _hand(played_hands(table, deal_finished=True), number)
        if move >= len(hand.moves) or hand.moves[move].seat != seat:
            raise unknown_button()
        spec = second_try.spec_for(table, hand, move, await seat_of(self._services, request))
        told = request.w("You are back at that decision, against the expert. This try counts for nothing.")
        return HandReply(await replace_own_table(self._tables, request, spec), Notice(told))

    async def _table(self, request: Request) -> Table:
        table = await self._tables.get(request.number(0))
        require_reader(table, request.caller)
        return table

    async def _page(self, request: Request, step: int | None) -> Reply:
        table, number = await self._table(request), request.number(1)
        deal_finished, seat = await deal_is_finished(self._tables, table), table.seat_of(request.who)
        hands = played_hands(table, deal_finished=deal_finished)
        hand, viewer = _hand(hands, number), request.place if seat is None else request.who
        numbers = [n for n in hands if _has_cards(hands[n])]
        nearby = [n for n in numbers if n < number][-1:] + [n for n in numbers if n > number][:1]
        shown, neighbours = table_view(table, viewer, number), [table_view(table, viewer, n) for n in nearby]
        if not _has_cards(hand):
            return PageReply(
                no_cards_page(request.w, shown, neighbours, deal_finished=deal_finished), private=True
            )
        played = rounds(hand)
        if step is not None and step >= len(played):
            raise unknown_button()

        followed = _seat_to_follow(hand) if seat is None else seat
        own = () if seat is None else decisions(table, number, seat)
        chances, slips = None, None
        with suppress(NoAnswer):
            chances = await self._chances(milestones(hand, followed))
            slips = await self._slips(own) if own else ()
        if own and slips is not None:
            await self._count(request, table, number, store.ReviewedHand(len(own), [s.kind for s in slips]))
        review = Review(shown, played, followed, chances, slips, bool(own), neighbours, deal_finished)
        return PageReply(review_page(request.w, review, step), private=True)

    async def _count(self, request: Request, table: Table, number: int, found: store.ReviewedHand) -> None:
        """Add the hand to the reader's accuracy, unless they had help or had seen the cards."""
        helped = table.hinted or table.kind.guided or table.kind == second_try.SECOND_TRY
        if not helped and not await store.is_reviewed(self._db, request.who, table.id, number):
            async with self._db.transaction() as tx:
                await store.add_reviewed(tx, request.who, table.id, number, found)

    async def _find_chances(self, views: tuple[View, ...]) -> tuple[float, ...]:
        return await self._services.thinker.chances(views)

    async def _find_slips(self, own: tuple[Decision, ...]) -> tuple[Slip, ...]:
        return await self._services.thinker.costliest(own)


def _hand(hands: dict[int, Hand], number: int) -> Hand:
    if number not in hands:
        raise Refused("A hand can be reviewed only once it is over.")
    return hands[number]


def _has_cards(hand: Hand) -> bool:
    return any(isinstance(move.action, Card) for move in hand.moves)


def _seat_to_follow(hand: Hand) -> int:
    """The seat whose chances a spectator is shown: the soloist, else a winner, else the first leader."""
    if hand.soloist is not None:
        return hand.soloist
    ended = result(hand)
    return ended.winners[0] if ended and ended.winners else hand.deal.leader
