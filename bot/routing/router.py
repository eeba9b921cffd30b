"""Checks each command and press, hands it to its handler, and puts failures into words."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from bot.delivery.sending import chat_name
from bot.language.words import Refused, Words
from bot.model.options import Value
from bot.model.people import Caller, PersonId
from bot.routing.choices import hide_barred_names
from bot.routing.commands import MAX_TEXT_OPTION, Command, Option
from bot.routing.limits import AlreadySeated
from bot.routing.public_pages import PublicPages
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.tasks import working_on
from bot.store import communities, people
from bot.store.communities import Community
from bot.store.database import StoreUnavailable
from bot.tables.gate import SeatRefused
from bot.ui.buttons import Answer, Verb, parse_button, unknown_button
from bot.ui.reply import HandReply, PageReply, Rejection, Reply, remark_of

log = logging.getLogger(__name__)

PRESSES_A_SECOND = 10  # commands included, for each person

_FROM_A_HAND = (Verb.PLAY, Verb.PLAY_ANYWAY, Verb.NEXT_HAND, Verb.HINT, Verb.SAY)
_FROM_A_LIVE_TABLE = (Verb.HAND, Verb.JOIN, Verb.START)


class Router:
    def __init__(self, services: Services, commands: Mapping[str, Command]) -> None:
        self._services, self._features, self._commands = services, services.features, commands
        self._db, self._tables, self._sender = services.db, services.tables, services.sender
        self._languages, self._clock, self._config = services.languages, services.clock, services.config
        self._public_pages = PublicPages(self._clock, limited=self._config.rate_limits)
        self._second = 0
        self._this_second: Counter[PersonId] = Counter()
        self.counts: Counter[str] = Counter()

    async def command(self, caller: Caller, name: str, options: Mapping[str, Value]) -> Reply:
        async def answer(request: Request) -> Reply:
            if name not in self._commands:
                raise Refused("I don't know that command.")
            await self._features.check_request(request, name)
            reply = await self._features.commands[name](
                replace(request, options=_checked(self._commands[name], options))
            )
            if self._commands[name].public:
                reply = self._public_pages.limit(request, reply)
            return await self._as_chosen(caller, reply, shared=self._commands[name].public)

        self.counts["commands"] += 1
        return await self._answer(caller, f"the command {name[:20]!r}", answer)

    async def press(self, caller: Caller, pressed: str, message: str | None) -> Reply:
        verb, (_, arguments) = self._features.known_buttons.verb(pressed), parse_button(pressed) or ("", ())

        async def answer(request: Request) -> Reply:
            if verb is None:
                raise unknown_button()
            request = replace(request, arguments=arguments)
            await self._features.check_request(request, verb)
            shared = message is not None and verb.answer is Answer.HERE
            if not verb.names_table:
                return await self._as_chosen(
                    caller, await self._features.buttons[verb](request), shared=shared
                )
            table = await self._tables.get(request.number(0), caller)
            if message is not None and verb in _FROM_A_LIVE_TABLE:
                self._sender.delete_if_duplicate(table.id, caller.place, message)
            try:
                await self._tables.rules_at(table).check_press(table, verb)
                return await self._as_chosen(
                    caller, await self._features.buttons[verb](request), shared=shared
                )
            except Refused as refusal:
                if verb not in _FROM_A_HAND or table.seat_of(caller.person.id) is None:
                    raise
                # Even a refused press renews the window that it came from.
                return HandReply(table.id, _rejection(refusal, caller, request.w))

        self.counts["presses"] += 1
        # Its other arguments may name a card, which no log may.
        number = self._features.known_buttons.table_in(pressed)
        return await self._answer(
            caller, f"the button {verb}" + (f" of table {number}" if number else ""), answer
        )

    def community_words(self, community: Community | None, *hints: str | None) -> Words:
        return self._languages.first_of(
            community.language if community else None, self._config.language, *hints
        )

    def words(self, caller: Caller, community: Community | None, chosen: str | None = None) -> Words:
        public = self.community_words(community, caller.community_locale)
        return self._languages.first_of(chosen, caller.person.locale, public.language)

    async def _answer(
        self, caller: Caller, what: str, answer: Callable[[Request], Awaitable[Reply]]
    ) -> Reply:
        w, what = self.words(caller, None), f"{what} in {chat_name(caller.place)}"
        try:
            self._count_in(caller)
            community = await communities.enter(
                self._db, caller.place, caller.person.id, heard_there=not caller.by_link
            )
            chosen = await people.language_of(self._db, caller.person.id)
            w = self.words(caller, community, chosen)
            await hide_barred_names(self._services)
            public_w = self.community_words(community, caller.community_locale, chosen, caller.person.locale)
            if chosen and caller.place.private:
                public_w = w
            with working_on(what):
                reply = await answer(Request(caller, community, w, public_w))
        except Refused as refusal:
            if isinstance(refusal, AlreadySeated):  # perhaps because they can't find that table
                self._sender.recheck(refusal.table)
            reply = _rejection(refusal, caller, w)
        except StoreUnavailable as fault:
            log.warning("%s was refused: the database is unavailable (%s)", what, fault)
            reply = Rejection(w("I could not save that, so nothing changed. Try again in a moment."))
        except Exception:
            log.exception("%s failed", what)
            reply = Rejection(w("Something went wrong on my side. Your game is safe: try again."))
        self.counts["refusals"] += isinstance(remark_of(reply), Rejection)
        return reply

    async def _as_chosen(self, caller: Caller, reply: Reply, *, shared: bool) -> Reply:
        """Drop a private page's picture, if its reader has chosen words only."""
        if not isinstance(reply, PageReply) or reply.page.scene is None:
            return reply
        own = reply.private or caller.place.private or not shared
        if own and (await people.choices_of(self._db, caller.person.id)).words_only:
            return replace(reply, page=replace(reply.page, scene=None))
        return reply

    def _count_in(self, caller: Caller) -> None:
        if (second := int(self._clock.monotonic())) != self._second:
            self._second, self._this_second = second, Counter()
        who = caller.person.id
        self._this_second[who] += 1
        if self._config.rate_limits and self._this_second[who] > PRESSES_A_SECOND:
            raise Refused("Not so fast: at most {n} taps a second.", n=PRESSES_A_SECOND)


def _rejection(refusal: Refused, caller: Caller, w: Words) -> Rejection:
    told = refusal.as_told_to(caller.person.id) if isinstance(refusal, SeatRefused) else refusal
    return Rejection(told.reason(w))


def _checked(command: Command, options: Mapping[str, Value]) -> Mapping[str, Value]:
    declared = {option.name: option for option in command.options}
    for name, value in options.items():
        if name not in declared:
            raise Refused("This command has no option {name}.", name=name[:20])
        _check(declared[name], value)
    return options


def _check(option: Option, value: Value) -> None:
    if option.free:
        if not isinstance(value, str) or len(value) > MAX_TEXT_OPTION:
            raise Refused(
                "The option {name} takes at most {n} characters of text.",
                name=lambda w: w(option.name),
                n=MAX_TEXT_OPTION,
            )
        return
    valid: list[Value] = [choice for choice, _ in option.choices] or [True, False]
    if value not in valid or isinstance(value, bool) != isinstance(valid[0], bool):
        raise Refused(
            "The option {name} must be one of: {values}.",
            name=lambda w: w(option.name),
            values=", ".join(str(choice).lower() for choice in valid),
        )
