"""What the player can do: some of the bot's commands, its buttons, and a few of the page's own."""

from collections.abc import Mapping
from dataclasses import replace

from adapters.web import own_pages
from adapters.web.memory import PageMemory
from adapters.web.own_pages import Own
from adapters.web.window import PLACE, PLAYER, PageWindow, Showing
from bot.club import Club
from bot.features.ladder.offers import climb_of
from bot.features.ladder.rules import LADDER
from bot.language.words import Refused, Words
from bot.ledger.ladder import RUNGS
from bot.model.kinds import FRIENDLY
from bot.model.options import Pace, Value
from bot.model.people import Caller
from bot.model.rooms import Room
from bot.routing.commands import LEVEL, MODE, PACE, ROOM
from bot.store import communities, live
from bot.store.database import StoreUnavailable
from bot.ui.buttons import Answer, Verb, button_id, unknown_button
from bot.ui.reply import HandReply, PageReply, Rejection, Reply, Toast
from engine.rules import HouseRule

OFFERED = frozenset({"solo", "hand", "leave", "rules", "profile", "learn", "today", "daily", "top"})

_DRAWING_SECONDS = 5

Given = Mapping[str, Value]


class Practice:
    def __init__(self, club: Club, memory: PageMemory, showing: Showing) -> None:
        self._club, self._memory, self._showing = club, memory, showing

    async def live_tables(self) -> dict[str, int]:
        """A person has at most one of each kind."""
        return {table.kind: table.id for table in await live.seats_of(self._club.db, PLAYER, PLACE)}

    async def resume(self, caller: Caller) -> Reply:
        last = self._showing.wanted or max((await self.live_tables()).values(), default=0)
        seated = await self._club.hand_screen(last, caller.person) is not None
        return await self._turn_to(caller, HandReply(last) if seated else Toast())

    async def command(self, caller: Caller, name: str, options: Given) -> Reply:
        """`solo` and `rules` also take house rules, each by its name."""
        settings = {}
        if name in ("solo", "rules"):
            settings["house"] = frozenset(rule for rule in HouseRule if options.get(rule) is True)
            options = {key: value for key, value in options.items() if key not in tuple(HouseRule)}
        if name == "solo":
            options = {PACE.name: Pace.SLOW.value, **options}
        if refusal := await self._set(caller, **settings):
            return refusal
        return await self._turn_to(caller, await self._club.command(caller, name, options))

    async def press(self, caller: Caller, pressed: str, form: Given) -> Reply:
        """`form` is what the page's form says, for its own buttons."""
        if refusal := await self._set(caller):
            return refusal
        if own := Own.parse(pressed):
            w = await self._club.words_for(caller)
            try:
                return await self._own(caller, w, *own, form)
            except Refused as refused:
                return Rejection(refused.reason(w))
        reply = await self._club.press(caller, pressed)
        if not isinstance(reply, HandReply):
            return reply
        # A card of another table, in a forgotten tab, must not take the window from this one.
        if reply.table != self._showing.wanted and self._club.buttons.answer_to(pressed) is Answer.HERE:
            return reply.remark
        return await self._turn_to(caller, reply)

    async def _own(self, caller: Caller, w: Words, own: Own, argument: str, form: Given) -> Reply:
        tables, shown = await self.live_tables(), self._showing.wanted
        match own:
            case Own.DEAL:
                if FRIENDLY.name in tables:
                    await self._club.press(caller, button_id(Verb.QUIT, tables[FRIENDLY.name], "sure"))
                return await self.command(caller, "solo", form)
            case Own.BACK if argument in tables:
                return await self.press(caller, button_id(Verb.HAND, tables[argument]), form)
            case Own.LADDER if LADDER.name in tables:
                return await self.press(caller, Own.BACK.id(LADDER.name), form)
            case Own.LADDER if argument in ("", *Room):
                return await self._ladder(caller, w, argument, form, playing=FRIENDLY.name in tables)
            case Own.RULES if argument and shown:
                return await self.press(caller, button_id(Verb.TABLE_RULES, shown), form)
            case Own.RULES:
                wanted = {name: value for name, value in form.items() if name in (MODE.name, *HouseRule)}
                return await self.command(caller, "rules", wanted)
            case Own.GIVE_UP if shown and shown == tables.get(FRIENDLY.name):
                return PageReply(own_pages.giving_up(w, shown))
            case Own.GIVE_UP if shown:  # a stake has the bot's own warning, and a lesson needs none
                return await self.press(caller, button_id(Verb.QUIT, shown), form)
        raise unknown_button()

    async def _ladder(self, caller: Caller, w: Words, asked: str, form: Given, *, playing: bool) -> Reply:
        """At the rung that was asked for, or else the highest that can be played now."""
        db = self._club.db
        community = await communities.enter(db, PLACE, PLAYER)
        climb = await climb_of(db, community.id, PLAYER, self._club.clock.now())
        room = Room(asked) if asked else [room for room in RUNGS if climb.objection(room) is None][-1]
        if room is Room.PASSPORT:
            reply: Reply = PageReply(own_pages.first_rung(w, climb, playing=playing))
        else:
            game = {name: value for name, value in form.items() if name != LEVEL.name}
            reply = await self.command(caller, "solo", {**game, ROOM.name: room.value})
        if not isinstance(reply, PageReply):
            return reply
        return replace(reply, page=own_pages.with_rungs(w, reply.page, climb, room))

    async def _set(self, caller: Caller, **settings: object) -> Rejection | None:
        try:
            await self._memory.set_community(language=caller.person.locale, open_play=False, **settings)
        except StoreUnavailable:
            w = self._club.languages.first_of(caller.person.locale)
            return Rejection(w("I could not save that, so nothing changed. Try again in a moment."))
        return None

    async def _turn_to(self, caller: Caller, reply: Reply) -> Reply:
        """Returns once the table is drawn, so that the page never shows the one before in its place."""
        if isinstance(reply, HandReply):
            showing, table = self._showing, reply.table
            showing.wanted = table
            self._club.open_hand(table, caller.person, PageWindow(showing, table))
            if table != self._memory.last_table:
                await self._memory.keep_table(table)
            await showing.wait_for(lambda: showing.table == table, _DRAWING_SECONDS)
        return reply
