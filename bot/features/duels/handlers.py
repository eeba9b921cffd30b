"""The command and buttons of duels."""

from bot.features.duels import access, pages, rivals, store
from bot.features.duels.challenges import Challenges
from bot.features.duels.comparison import comparison_page
from bot.features.duels.model import CHALLENGER, GAMES, RIVAL, Duel, DuelDeal, DuelStatus
from bot.features.duels.table import DUEL
from bot.features.duels.verbs import DuelStep, Source
from bot.fixed_deals import playing
from bot.fixed_deals.tables import OwnTables
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.model.table import Table
from bot.routing.choices import change_choices
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import people
from bot.store.database import Reader, Transaction
from bot.ui.buttons import unknown_button
from bot.ui.reply import HandReply, Notice, PageReply, Reply
from engine.modes import Mode


class Duels:
    def __init__(self, services: Services, challenges: Challenges) -> None:
        self._services, self._db, self._clock = services, services.db, services.clock
        self._challenges, self._tables = challenges, OwnTables(services, DUEL)

    async def may_challenge(self, request: Request) -> bool:
        gate, private = self._services.gate, request.place.private
        for_two = request.options.get("mode", GAMES[0]) in GAMES
        return for_two and await gate.may_play(self._db, request.who, request.community.id, outside=private)

    async def has_any(self, request: Request) -> bool:
        return bool(await store.of_person(self._db, request.who, self._clock.now()))

    async def command(self, request: Request) -> Reply:
        usual = request.community.mode if request.community.mode in GAMES else Mode.HABANERO
        mode = _for_two(Mode(str(request.options.get("mode", usual))))
        if "player" in request.options:
            person = PersonId(request.who.platform, str(request.options["player"]))
            sides = await rivals.in_this_chat(self._services, request, person)
            return await self._show(request, await self._challenges.offer(mode, *sides))
        me = await rivals.caller_side(self._services, request)
        return await self._show(request, await self._challenges.offer(mode, me, None))

    async def use_code(self, request: Request, code: str) -> Reply | None:
        number = await store.by_code(self._db, code)
        if number is None or (duel := await store.find(self._db, number, self._clock.now())) is None:
            return None
        if duel.side_of(request.who) is None:
            await self._challenges.accept(number, await rivals.caller_side(self._services, request))
        return await self._show(request, number)

    async def list_own(self, request: Request, page: int = 0) -> Reply:
        """List the caller's duels, the open ones first."""
        now = self._clock.now()
        listed = sorted(await store.of_person(self._db, request.who, now), key=lambda d: not d.status.is_open)
        shown = [
            (duel, entry.side, await access.rival_name(self._services, request.w, duel, entry.side))
            for entry in listed[page * pages.LISTED :][: pages.LISTED]
            if (duel := await store.find(self._db, entry.id, now))
        ]
        more = len(listed) > (page + 1) * pages.LISTED
        return PageReply(pages.list_page(request.w, shown, page, more=more), private=True)

    async def press(self, request: Request) -> Reply:
        match step := request.choice(0, DuelStep):
            case DuelStep.LIST:
                return await self.list_own(request, request.number(1))
            case DuelStep.RIVALS:
                recent = await rivals.recent(self._services, request)
                return PageReply(pages.rivals_page(request.w, request.choice(1, Mode), recent), private=True)
            case DuelStep.NEW:
                return await self._new(request)
        duel, side = await access.own_duel(self._services, self._db, request.number(1), request.who)
        match step:
            case DuelStep.PLAY:
                return await self._play(request, duel, side)
            case DuelStep.COMPARE:
                return await self._compare(request, duel, side)
            case DuelStep.DECLINE | DuelStep.WITHDRAW:
                status = DuelStatus.DECLINED if step is DuelStep.DECLINE else DuelStatus.WITHDRAWN
                await self._challenges.turn_down(duel.id, request.who, status)
            case DuelStep.AVOID if side == RIVAL:
                await self._challenges.avoid_challenger(duel)
                return Notice(request.w("They can't challenge you again. You can undo that in “me”."))
            case DuelStep.NAME:
                person = request.caller.person
                await change_choices(self._services, person.id, person.name, use_name=request.yes_or_no(2))
        return await self._show(request, duel.id)

    async def _new(self, request: Request) -> Reply:
        reference = (request.choice(2, Source), request.number(3), request.number(4))
        sides = await rivals.referred_to(self._services, request, reference)
        if not request.word(1):
            return PageReply(pages.games_page(request.w, reference), private=True)
        return await self._show(
            request, await self._challenges.offer(_for_two(request.choice(1, Mode)), *sides)
        )

    async def _show(self, request: Request, number: int) -> Reply:
        db, w = self._db, request.w
        duel, side = await access.own_duel(self._services, db, number, request.who)
        if duel.code and duel.status is DuelStatus.OFFERED:
            has_rivals = bool(await rivals.recent(self._services, request))
            page = pages.code_page(w, duel, self._services.directions, has_rivals=has_rivals)
            return PageReply(page, private=True)
        rival, choices = (
            await access.rival_name(self._services, w, duel, side),
            await people.choices_of(db, request.who),
        )
        score = await store.score(db, request.who, duel.rival_of(side) or request.who, duel.community)
        unasked = duel.across_chats and duel.status.is_open and choices.use_name is None
        page = pages.duel_page(w, duel, side, rival, self._clock.now(), score, choices.alias * unasked)
        return PageReply(page, private=True)

    async def _compare(self, request: Request, duel: Duel, side: int) -> Reply:
        index = request.number(2) - 1
        if index not in range(len(duel.deals)):
            raise unknown_button()
        if not duel.deals[index].played_by_both:
            raise Refused("A deal can be compared once you have both played it.")
        rival = await access.rival_name(self._services, request.w, duel, side)
        return PageReply(
            comparison_page(request.w, duel, index, side, rival, request.number(3)), private=True
        )

    async def _play(self, request: Request, duel: Duel, side: int) -> Reply:
        if duel.status is DuelStatus.OFFERED and side != CHALLENGER:
            await self._challenges.accept(duel.id, await rivals.caller_side(self._services, request))
        async with self._tables.lock(request.who):
            if (deal := await self._playable(self._db, request, duel.id)) is None:
                return await self._show(request, duel.id)
            if side in deal.tries and await self._tables.is_live(deal.tries[side].table):
                return HandReply(deal.tries[side].table)
            await self._tables.close_all(request.who)
            if (dealt := await self._playable(self._db, request, duel.id)) is None:
                return await self._show(request, duel.id)

            async def seat(tx: Transaction, table: Table) -> None:
                if await self._playable(tx, request, duel.id) != dealt:
                    raise Refused("That challenge is no longer open. Ask for a new one.")
                await store.seat(tx, dealt.id, side, table.id)

            hand = playing.replayed(dealt.deal, dealt.tries[side].actions if side in dealt.tries else "")
            return HandReply((await self._tables.open(request, dealt.id, hand, seat)).id)

    async def _playable(self, db: Reader, request: Request, number: int) -> DuelDeal | None:
        """The caller's next deal of an open duel. Raises `Refused` while either side is kept out of it."""
        duel, side = await access.own_duel(self._services, db, number, request.who)
        if not duel.status.is_open:
            return None
        gate, outside = self._services.gate, duel.across_chats
        await access.require_play(gate, db, duel.sides[side], outside=outside)
        if not await access.may_play(gate, db, duel.sides, outside=outside):
            raise Refused("You can't have a duel with that person now.")
        return duel.next_deal(side)


def _for_two(mode: Mode) -> Mode:
    if mode not in GAMES:
        raise Refused("A duel needs a game for two.")
    return mode
