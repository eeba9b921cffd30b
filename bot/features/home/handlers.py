"""The `help` command, and the home screen's buttons."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.features.home import pages
from bot.language.words import Refused, Words
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.tables.viewing import table_view
from bot.tables.waiting import awaited
from bot.ui.buttons import unknown_button
from bot.ui.reply import PageReply, Reply, remark_of
from bot.ui.screen import Screen
from engine.modes import Mode

_OWN_PAGES = ("help", "hand")  # the commands that the front page and My games stand for


class Home:
    def __init__(self, services: Services) -> None:
        self._features, self._tables = services.features, services.tables

    def greeting(self, w: Words, typed: Mapping[str, str]) -> Screen:
        front = [shortcut for shortcut in self._shortcuts().values() if shortcut.section is Section.FRONT]
        return pages.front(w, front, note=pages.what_to_type(w, typed))

    async def help(self, request: Request) -> Reply:
        if "mode" not in request.options:
            return await self._front(request)
        ways = await self._offered(request, lambda shortcut: shortcut.takes_mode)
        return PageReply(pages.one_game(request.w, Mode(str(request.options["mode"])), ways))

    async def turn_page(self, request: Request) -> Reply:
        if request.word(0) == pages.PICK_GAME:
            return PageReply(pages.games(request.w, self._named(request.word(1))))
        if request.word(0) == pages.CONFIRM and (shortcut := self._named(request.word(1))).question:
            return PageReply(pages.confirmation(request.w, shortcut))
        match section := request.choice(0, Section):
            case Section.FRONT:
                return await self._front(request)
            case Section.CLAIM:
                return await self._claim(request, self._named(request.word(1)))
            case Section.PLAY:
                return PageReply(pages.ways_to_play(request.w, await self._in(request, section)))
            case Section.MY_GAMES:
                return await self._my_games(request, request.number(1) if request.arguments[1:] else 0)
            case Section.MORE:
                return PageReply(pages.more(request.w, await self._in(request, section)))

    async def run_shortcut(self, request: Request) -> Reply:
        shortcut = self._named(request.word(0))
        has_mode = len(request.arguments) > 1 and (shortcut.takes_mode or shortcut.asks_mode)
        return await self._run(request, shortcut, request.choice(1, Mode) if has_mode else None)

    async def _run(self, request: Request, shortcut: Shortcut, mode: Mode | None = None) -> Reply:
        await self._features.check_request(request, shortcut.name)  # as if it had been typed
        run = shortcut.run or self._features.commands[shortcut.name]
        return await run(replace(request, options={"mode": mode.value} if mode else {}, arguments=()))

    async def _claim(self, request: Request, shortcut: Shortcut) -> Reply:
        if shortcut.section is not Section.CLAIM:
            raise unknown_button()
        try:
            answer = remark_of(await self._run(request, shortcut)).text
        except Refused as refusal:  # the page was out of date, and loses its button too
            answer = refusal.reason(request.w)
        return await self._front(request, answer)

    async def _front(self, request: Request, note: str = "") -> Reply:
        shortcuts = await self._in(request, Section.FRONT, Section.CLAIM)
        my_turn = any(awaited(table) == request.who for table in await self._tables_of(request))
        return PageReply(pages.front(request.w, shortcuts, note=note, my_turn=my_turn))

    async def _my_games(self, request: Request, page: int) -> Reply:
        theirs = await self._tables_of(request)
        here = [table for table in theirs if request.place.private or _is_played_from_here(table, request)]
        here.sort(key=lambda table: awaited(table) != request.who)
        views = [table_view(table, request.who) for table in here]
        shortcuts = await self._in(request, Section.MY_GAMES)
        screen = pages.my_games(request.w, views, page, shortcuts, elsewhere=len(theirs) - len(here))
        return PageReply(screen, private=bool(theirs))

    async def _tables_of(self, request: Request) -> list[Table]:
        return [
            table for table in await self._tables.live_with(request.who) if not table.has_left(request.who)
        ]

    async def _in(self, request: Request, *sections: Section) -> list[Shortcut]:
        return await self._offered(request, lambda shortcut: shortcut.section in sections)

    async def _offered(self, request: Request, wanted: Callable[[Shortcut], bool]) -> list[Shortcut]:
        candidates = filter(wanted, self._shortcuts().values())
        return [
            shortcut for shortcut in candidates if not shortcut.offered or await shortcut.offered(request)
        ]

    def _named(self, name: str) -> Shortcut:
        if (shortcut := self._shortcuts().get(name)) is None:
            raise unknown_button()
        return shortcut

    def _shortcuts(self) -> dict[str, Shortcut]:
        declared = {shortcut.name: shortcut for feature in self._features for shortcut in feature.shortcuts}
        others = (name for name in self._features.commands if name not in (*declared, *_OWN_PAGES))
        return declared | {name: Shortcut(name, name) for name in others}


def _is_played_from_here(table: Table, request: Request) -> bool:
    return any(seat.person == request.who and seat.community == request.community.id for seat in table.taken)
