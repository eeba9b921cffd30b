"""Invitations, and joining by code."""

from dataclasses import replace

from bot.features.invitations.guesses import Guesses
from bot.features.invitations.pages import code_help_page, invitation_page
from bot.language.words import Refused
from bot.model.codes import codes_in, new_code
from bot.model.progress import Phase
from bot.model.table import Table
from bot.routing.admission import Admission
from bot.routing.choices import change_choices
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import tables as stored
from bot.tables import lobby
from bot.ui.reply import HandReply, PageReply, Reply


class Invitations:
    def __init__(self, services: Services) -> None:
        self._services, self._db, self._tables = services, services.db, services.tables
        self._admission, self._guesses = Admission(services), Guesses(services.clock)

    async def may_play_outside(self, request: Request) -> bool:
        return await self._services.gate.may_play(self._db, request.who, request.community.id, outside=True)

    async def may_invite(self, request: Request) -> bool:
        return not request.place.private or await self.may_play_outside(request)

    async def invite_a_friend(self, request: Request) -> Reply:
        """Give the invitation to the caller's lobby in this chat, opening one if they have none."""
        theirs = await self._tables.live_with(request.who)
        lobbies = (table for table in theirs if table.phase is Phase.LOBBY and request.place in table.places)
        number = next((table.id for table in lobbies if table.kind.open_to_all), None)
        outside = request.place.private or await self.may_play_outside(request)
        if number is None:
            play = self._services.features.commands["play"]
            opened = await play(replace(request, options={**request.options, "invite": outside}))
            if not isinstance(opened, HandReply):
                return opened
            number = opened.table
        if not outside:  # only this chat's people can come, and they see the table
            return HandReply(number)
        return await self.invite(replace(request, arguments=(str(number),)))

    async def explain_codes(self, request: Request) -> Reply:
        return PageReply(code_help_page(request.w))

    async def invite(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        lobby.require_lobby(table)
        if table.seat_of(request.who) is None:
            raise Refused("Take a seat first. Then you can invite others.")
        if not table.kind.open_to_all:
            raise Refused("This table takes no guests.")
        await self._admission.require_invitable(self._db, table, request)
        table = await self._tables.change(table.id, lambda t: replace(t, code=t.code or new_code()))
        for seat in table.taken:
            if seat.person and not seat.choices.alias:  # seated before there were aliases
                await change_choices(self._services, seat.person, seat.name)
        page = invitation_page(request.w, table, self._services.directions, request.place.platform)
        return PageReply(page, private=True)

    async def join(self, request: Request, text: str) -> Reply:
        codes = _read(text)
        self._guesses.begin(request.who)
        for code in codes:
            if (number := await stored.by_code(self._db, code)) is not None:
                self._guesses.was_right(request.who)
                return await self._sit(request, await self._tables.get(number))
            if reply := await self._services.features.use_code(request, code):
                self._guesses.was_right(request.who)
                return reply
        raise Refused("That code is wrong: no table has it. Check it with whoever invited you.")

    async def _sit(self, request: Request, table: Table) -> Reply:
        if table.seat_of(request.who) is not None and table.phase is not Phase.OVER:
            return HandReply(table.id)
        if table.phase is Phase.OVER:
            raise Refused("That code has expired: its table has closed. Ask for a new one.")
        if table.phase is not Phase.LOBBY:
            raise Refused("That code has expired: its table is full, and the match has started.")
        person, language = request.caller.person, request.public_w.language
        seat = await self._services.seats.seat(person, request.place, language)
        return await self._admission.sit(request, table.id, seat)


def _read(text: str) -> list[str]:
    if not text.strip():
        raise Refused(
            "Add the invitation's code, such as ABCD-EFGH. Whoever invites you gets it from Invite."
        )
    if not (codes := codes_in(text)):
        raise Refused("That code is wrong. A code is eight letters or digits, such as ABCD-EFGH.")
    return codes
