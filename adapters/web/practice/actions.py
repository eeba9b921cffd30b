"""What the start page can do: some of the bot's commands, its buttons, and a few buttons of its own."""

from collections.abc import Mapping

from adapters.web.practice import own_pages
from adapters.web.practice.form import options_in
from adapters.web.practice.own_pages import OwnButton
from adapters.web.practice.surface import PLACE, PLAYER
from bot.club import Club, StoreUnavailable
from bot.language.words import Refused, Words
from bot.ledger.ladder import RUNGS
from bot.model.kinds import FRIENDLY
from bot.model.options import Pace, Value
from bot.model.people import Caller
from bot.model.rooms import Room
from bot.routing.commands import LEVEL, PACE, ROOM
from bot.ui.buttons import Verb, button_id, unknown_button
from bot.ui.reply import PageReply, Rejection, Reply
from engine.rules import HouseRule

OFFERED = frozenset({"solo", "hand", "leave", "rules", "profile", "learn", "today", "daily", "top"})
_LADDER = "ladder"  # the name of its kind of table

Given = Mapping[str, Value]


class Actions:
    def __init__(self, club: Club) -> None:
        self._club = club

    async def tables_in_play(self) -> dict[str, int]:
        """The player's tables by their kind, of which they have at most one each."""
        return await self._club.store.tables_by_kind(PLAYER, PLACE)

    async def command(self, caller: Caller, name: str, options: Given) -> Reply:
        """Run a command for the page. `solo` and `rules` also take house rules, each by its name."""
        settings = {}
        if name in ("solo", "rules"):
            settings["house"] = frozenset(rule for rule in HouseRule if options.get(rule) is True)
            options = {key: value for key, value in options.items() if key not in tuple(HouseRule)}
        if name == "solo":
            options = {PACE.name: Pace.SLOW.value, **options}
        return await self._configure(caller, **settings) or await self._club.command(caller, name, options)

    async def press(self, caller: Caller, pressed: str, form: Given) -> Reply:
        """Answer a button. `form` is what the page's form says, for the page's own buttons."""
        if refusal := await self._configure(caller):
            return refusal
        if (own := OwnButton.parse(pressed)) is None:
            return await self._club.press(caller, pressed)
        w = await self._club.words_for(caller)
        try:
            return await self._press_own(caller, w, *own, form)
        except Refused as refused:
            return Rejection(refused.reason(w))

    async def _press_own(self, caller: Caller, w: Words, own: OwnButton, argument: str, form: Given) -> Reply:
        tables = await self.tables_in_play()
        playing = tables.get(FRIENDLY.name)
        match own:
            case OwnButton.DEAL if playing and argument != str(playing):
                return PageReply(own_pages.dealing_again(w, playing))
            case OwnButton.DEAL:
                if playing:
                    await self._club.press(caller, button_id(Verb.QUIT, playing, "sure"))
                return await self.command(caller, "solo", form)
            case OwnButton.BACK if argument in tables:
                return await self._club.press(caller, button_id(Verb.HAND, tables[argument]))
            case OwnButton.LADDER if _LADDER in tables:
                return await self._club.press(caller, button_id(Verb.HAND, tables[_LADDER]))
            case OwnButton.LADDER if argument in ("", *Room):
                return await self._ladder(caller, w, argument, form, playing=bool(playing))
            case OwnButton.RULES:
                return await self._club.press(caller, button_id(Verb.OPEN_RULES, *options_in(w, form).words))
        raise unknown_button()

    async def _ladder(self, caller: Caller, w: Words, asked: str, form: Given, *, playing: bool) -> Reply:
        """Show the rung that was asked for, or else the highest that can be played now."""
        game = {name: value for name, value in form.items() if name != LEVEL.name}
        # `solo` with a room deals nothing: it offers that rung, or says why not.
        replies = {
            room: await self.command(caller, "solo", {**game, ROOM.name: room.value}) for room in RUNGS[1:]
        }
        offers = {Room.PASSPORT: own_pages.first_rung(w, playing=playing)}
        offers |= {room: reply.page for room, reply in replies.items() if isinstance(reply, PageReply)}
        room = Room(asked) if asked else [*offers][-1]
        if room not in offers:
            return replies[room]
        return PageReply(
            own_pages.with_rungs(w, offers[room], [other for other in offers if other is not room])
        )

    async def _configure(self, caller: Caller, **settings: object) -> Rejection | None:
        """Store the page's language and house rules as the settings of the player's own community."""
        locale = caller.person.locale
        try:
            await self._club.store.configure(PLACE, PLAYER, language=locale, open_play=False, **settings)
        except StoreUnavailable:
            w = self._club.languages.first_of(locale)
            return Rejection(w("I could not save that, so nothing changed. Try again in a moment."))
        return None
