"""Barring a member from a community's games, and saying who may open its tournaments."""

import re
from contextlib import suppress
from functools import partial

from bot.features.moderation import store
from bot.features.moderation.log import Log
from bot.features.moderation.store import BARS, ORGANISERS, LogAct, Member
from bot.features.moderation.verbs import Tool, back, button, last_row
from bot.language.text import Span, Text, bold, lines, paragraphs
from bot.language.words import Refused, Words
from bot.model.people import PersonId, told_apart
from bot.model.progress import Phase
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Reader
from bot.tables import play
from bot.tables.tables import NoSuchTable
from bot.ui.buttons import unknown_button
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Screen, Tone, in_rows

_ID = re.compile(r"[\w-]{1,32}", re.ASCII)
_ON_A_PAGE = 8
_LONGEST_LABEL = 15
_ORGANISERS_NAMED = 5


class Members:
    def __init__(self, services: Services, log: Log) -> None:
        self._db, self._tables, self._features, self._log = (
            services.db,
            services.tables,
            services.features,
            log,
        )

    async def list_page(self, request: Request) -> Reply:
        w, page = request.w, request.number(2)
        # From the first page on, so that namesakes on two pages are told apart too.
        found = await store.members(self._db, request.community.id, (page + 1) * _ON_A_PAGE + 1)
        labels = told_apart({member.id: _name(w, member) for member in found}, _LONGEST_LABEL)
        buttons = [
            button(request, "🚫 " * member.barred + labels[member.id], Tool.MEMBER, member.id.id)
            for member in found[page * _ON_A_PAGE :][:_ON_A_PAGE]
        ]
        text = lines(bold(w("Which member?")), w("The barred come first, then those who played last."))
        last = last_row(request, Tool.MEMBERS, page, len(found) > (page + 1) * _ON_A_PAGE)
        return PageReply(
            Screen(
                text if found else lines(w("Nobody has played here yet.")),
                buttons=(*in_rows(buttons, 2), last),
            )
        )

    async def page(self, request: Request, member_id: str, toast: str = "") -> Reply:
        w, member = request.w, await self._member(request, member_id)
        if member.barred:
            state = "🚫 " + w("Barred from the games here.")
            buttons = [button(request, w("Lift the bar"), Tool.BAR, member_id, "no")]
        else:
            state = w("A bar keeps them out of every table and tournament here. A match in progress goes on.")
            buttons = [button(request, w("Bar them"), Tool.BAR, member_id, "yes", tone=Tone.RED)]
        if member.id == request.who:
            state, buttons = state * member.barred, []
        buttons.append(button(request, w("Their results"), Tool.RESULTS, 0, member_id))
        if not await store.anyone_organises(self._db, request.community.id):
            label = w("Not an organiser") if member.organiser else w("Let them organise")
            buttons.append(
                button(request, label, Tool.ORGANISER, member_id, "no" if member.organiser else "yes")
            )
        text = paragraphs(
            lines(
                (Span(_name(w, member), bold=True, mention=None if member.name else member_id),),
                await self._last_table(request, member),
            ),
            state,
        )
        return PageReply(
            Screen(text, buttons=in_rows([*buttons, back(request, Tool.MEMBERS, 0)], 2)), toast=toast
        )

    async def set_bar(self, request: Request) -> Reply:
        member, barred = await self._member(request, request.word(2)), request.yes_or_no(3)
        if member.id == request.who:
            raise Refused("Your own bar is for another moderator to decide.")
        async with self._db.transaction() as tx:
            if barred:
                await self._features.require_impartial(tx, request.who, [member.id])
            if await store.set_listed(tx, request.community.id, BARS, member, listed=barred):
                await self._log.record(
                    tx, request, LogAct.BAR if barred else LogAct.UNBAR, member.id, member.name
                )
        if barred:
            for table in await self._tables.live_with(member.id):
                with suppress(NoSuchTable):
                    await self._tables.change(
                        table.id, partial(_out_of_lobby, member.id, request.community.id)
                    )
        return await self.page(request, member.id.id, request.w("Saved."))

    async def set_organiser(self, request: Request) -> Reply:
        member, listed = await self._member(request, request.word(2)), request.yes_or_no(3)
        async with self._db.transaction() as tx:
            if await store.set_listed(tx, request.community.id, ORGANISERS, member, listed=listed):
                await self._log.record(
                    tx, request, LogAct.APPOINT if listed else LogAct.DISMISS, member.id, member.name
                )
        return await self._tournaments_page(request, request.w("Saved."))

    async def tournaments(self, request: Request) -> Reply:
        if len(request.arguments) < 3:
            return await self._tournaments_page(request)
        anyone = request.yes_or_no(2)
        async with self._db.transaction() as tx:
            if await store.set_anyone_organises(tx, request.community.id, anyone=anyone):
                await self._log.record(
                    tx, request, LogAct.ANYONE_ORGANISES if anyone else LogAct.FEW_ORGANISE
                )
        return await self._tournaments_page(request, request.w("Saved."))

    async def _tournaments_page(self, request: Request, toast: str = "") -> Reply:
        w, anyone = request.w, await store.anyone_organises(self._db, request.community.id)
        choices = tuple(
            button(request, label, Tool.TOURNAMENTS, word, tone=Tone.BLUE if chosen else Tone.PLAIN)
            for label, word, chosen in ((w("Anyone"), "yes", anyone), (w("Moderators"), "no", not anyone))
        )
        last = (back(request), *[button(request, w("Choose members"), Tool.MEMBERS, 0)] * (not anyone))
        text = await who_organises(self._db, w, request.community.id)
        return PageReply(Screen(text, buttons=(choices, last)), toast=toast)

    async def _member(self, request: Request, member_id: str) -> Member:
        """Find a member by id. One who has never played here can be barred or chosen too."""
        if not _ID.fullmatch(member_id):
            raise unknown_button()
        person = PersonId(request.place.platform, member_id)
        known = await store.member(self._db, request.community.id, person)
        return known or Member(person, "", barred=False, organiser=False)

    async def _last_table(self, request: Request, member: Member) -> str:
        """A line that tells namesakes apart."""
        table = await store.last_table(self._db, request.community.id, member.id)
        return request.w("Last seen at table {number}.", number=table) if table else ""


async def who_organises(db: Reader, w: Words, community: int) -> Text:
    if await store.anyone_organises(db, community):
        return w.rich("Tournaments are opened by: *{who}*", who=w("anyone"))
    names = [name or w("Someone") for name in await store.names_on(db, community, ORGANISERS)]
    others = len(names) - _ORGANISERS_NAMED
    who = [w("moderators"), *names[:_ORGANISERS_NAMED], *[w("{n} more", n=others)] * (others > 0)]
    return w.rich("Tournaments are opened by: *{who}*", who=w.listed(who))


def _name(w: Words, member: Member) -> str:
    return member.name or w("Someone")


def _out_of_lobby(person: PersonId, community: int, table: Table) -> Table:
    """Stand someone up from a lobby that they joined from this community, or that it hosts."""
    number = table.seat_of(person)
    if number is None or table.phase is not Phase.LOBBY:
        return table
    theirs = any(seat.community == community and seat.person in (person, table.host) for seat in table.taken)
    return play.leave(table, number) if theirs else table
