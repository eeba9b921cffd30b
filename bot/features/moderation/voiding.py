"""Voiding a result. The ledger takes it back; who may do it, and who hears of it, is decided here."""

from bot.features.moderation import store
from bot.features.moderation.log import Log, day_and_time
from bot.features.moderation.store import LogAct
from bot.features.moderation.verbs import Tool, back, button, last_row
from bot.language.text import bold, lines, paragraphs
from bot.language.words import Refused, Words
from bot.ledger import voiding
from bot.ledger.store import matches, players
from bot.ledger.store.matches import Settled
from bot.model.names import mode_name
from bot.model.people import PersonId, told_apart
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.bulletins import Bulletin
from bot.store.database import Reader, Transaction
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Screen, Tone, in_rows

VOIDED = "voided"  # a bulletin's kind

_ON_A_PAGE = 6
_LONGEST_NAME = 14
_ERASED = PersonId("", "")  # a moderator who has been forgotten


class Voiding:
    def __init__(self, services: Services, log: Log) -> None:
        self._db, self._clock, self._log = services.db, services.clock, log
        self._features, self._bulletins = services.features, services.bulletins

    async def list_page(self, request: Request) -> Reply:
        """The community's last results or, given a member's id, theirs."""
        w, page, whose = request.w, request.number(2), request.arguments[3:4]
        count = (page + 1) * _ON_A_PAGE + 1
        if not whose:
            found = await matches.recent(self._db, request.community.id, count)
        elif player := await players.find(
            self._db, request.community.id, PersonId(request.place.platform, *whose)
        ):
            found = await matches.latest(self._db, [player.id], count)
        else:
            found = []
        shown = found[page * _ON_A_PAGE :][:_ON_A_PAGE]
        told = [
            w.rich(
                "*Table {number}* · {what}",
                number=settled.match.table,
                what=await _outcome(self._db, w, settled),
            )
            for settled in shown
        ]
        own = await players.find(self._db, request.community.id, request.who)
        buttons = [
            button(
                request, w("Table {number}", number=settled.match.table), Tool.VOID, settled.match.table, "no"
            )
            for settled in shown
            if not (own and _lost(settled, own.id))
        ]
        note = w("Only another moderator can void a match that you lost.") * (len(buttons) < len(shown))
        text = (
            paragraphs(bold(w("Which result?")), lines(*told), note)
            if shown
            else lines(w("There is no result here."))
        )
        last = last_row(request, Tool.RESULTS, page, len(found) == count, *whose)
        return PageReply(Screen(text, buttons=(*in_rows(buttons, 2), last)))

    async def void(self, request: Request) -> Reply:
        """Ask whether to void a table's result or, on a yes, do it."""
        w, table = request.w, request.number(2)
        if not request.yes_or_no(3):
            return await self._ask(request, await self._voidable(self._db, request, table))
        async with self._db.transaction() as tx:
            await self._voidable(tx, request, table)
            short = await self._void(tx, table, request.who)
            entry = await self._log.record(tx, request, LogAct.VOID, table=table)
            await self._bulletins.post(tx, VOIDED, entry, request.place, request.public_w.language)
        text = lines(
            w("The result of table {number} is void.", number=table),
            w("Chips that were already spent, and so could not go back: {n}.", n=w.number(short))
            * bool(short),
        )
        return PageReply(Screen(text, buttons=((back(request),),)))

    async def news(self, w: Words, bulletin: Bulletin) -> Screen | None:
        if (entry := await store.entry(self._db, bulletin.subject)) is None:
            return None
        message = w.rich(
            "🛡️ *{name}* voided the result of table {number}. Ratings, XP and chips have gone back.",
            name=entry.name or w("Someone"),
            number=entry.table or 0,
        )
        return Screen(message)

    async def void_again(self, tx: Transaction, known: bool) -> None:
        """After a restore, void the results that the log says are void and the copy still counts."""
        for entry in await store.voids(tx):
            if (settled := await matches.settled(tx, entry.table or 0)) and settled.results:
                await self._void(tx, settled.match.table, entry.person or _ERASED)

    async def _void(self, tx: Transaction, table: int, moderator: PersonId) -> int:
        voided = await voiding.void(tx, table, self._clock.now())
        await self._features.result_voided(tx, table, moderator)
        return voided.short

    async def _voidable(self, db: Reader, request: Request, table: int) -> Settled:
        settled = await matches.settled(db, table)
        if settled is None or settled.match.community != request.community.id or not settled.results:
            raise Refused("That match has no result to void.")
        people = await players.people(db, [result.player for result in settled.results])
        if any(person == request.who and _lost(settled, player) for player, person in people.items()):
            raise Refused("Only another moderator can void a match that you lost.")
        await self._features.require_impartial(db, request.who, people.values())
        return settled

    async def _ask(self, request: Request, settled: Settled) -> Reply:
        w, table = request.w, settled.match.table
        text = paragraphs(
            lines(
                bold(w("Void the result of table {number}?", number=table)),
                await _outcome(self._db, w, settled),
                day_and_time(request, settled.match.ended_at),
            ),
            w("Its ratings, XP and chips go back, and I say so in this chat. This can't be undone."),
        )
        yes = button(request, w("Void it"), Tool.VOID, table, "yes", tone=Tone.RED)
        return PageReply(Screen(text, buttons=((yes, back(request, Tool.RESULTS, 0)),)))


def _lost(settled: Settled, player: int) -> bool:
    return any(result.player == player and not result.won for result in settled.results)


async def _outcome(db: Reader, w: Words, settled: Settled) -> str:
    names = told_apart(await players.names(db, [result.player for result in settled.results]), _LONGEST_NAME)
    winners, losers = ([names[r.player] for r in settled.results if r.won == won] for won in (True, False))
    if winners and losers:
        told = w("won by {winners}, lost by {losers}", winners=w.listed(winners), losers=w.listed(losers))
    elif winners:
        told = w("won by {winners}", winners=w.listed(winners))
    else:
        told = w("lost by {losers}", losers=w.listed(losers))
    return f"{mode_name(w, settled.match.mode)} · {told}"
