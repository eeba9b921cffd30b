"""The command and buttons of the leaderboard, which offers only boards that have someone on them."""

from dataclasses import replace

from bot.features.boards.caller import caller_here
from bot.features.boards.selection import (
    CURRENT,
    FIRST_FILLED,
    IN_OPEN_CLUB,
    MEASURE_NAMES,
    MY_PAGE,
    BoardMenu,
    Selection,
)
from bot.features.boards.top_page import BoardPage, board_page
from bot.language.words import Refused, mark
from bot.ledger.ledger import newcomer
from bot.ledger.periods import Period
from bot.ledger.store import boards, players
from bot.ledger.store.boards import Measure
from bot.model.names import MODE_NAMES, mode_name
from bot.model.table import OPEN_CLUB
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities
from bot.store.communities import Community
from bot.ui.buttons import Verb, button_id, unknown_button
from bot.ui.reply import PageReply, Reply
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Rows, in_rows
from engine.modes import Mode

_SHORT_PERIODS = {Period.TODAY: mark("Day"), Period.WEEK: mark("Week"), Period.MONTH: mark("Month")}
_AMONG_PEOPLE = (Measure.RATING, Measure.WINS, Measure.PAIRS)


class Leaderboards:
    def __init__(self, services: Services) -> None:
        self._db, self._clock, self._gate = services.db, services.clock, services.gate

    async def command(self, request: Request) -> Reply:
        given = request.options
        mode = Mode(str(given["mode"])) if "mode" in given else None
        by = Measure(str(given.get("by", Measure.WINS if mode else Measure.POINTS)))
        if mode and by is not Measure.WINS:
            raise Refused("Only wins are counted by mode. Rank by wins, or leave the mode out.")
        period = Period(str(given.get("period", Period.ALL)))
        asked = Selection(by, period, mode, open_club=given.get("where") == IN_OPEN_CLUB)
        if not ("by" in given or mode):
            asked = await self._opening(request, asked, anywhere=not given, any_season="period" not in given)
        return await self._show(request, asked)

    async def press(self, request: Request) -> Reply:
        if request.word(0) == FIRST_FILLED:
            asked = Selection(Measure.POINTS, open_club=request.word(1) == IN_OPEN_CLUB)
            return await self._show(request, await self._opening(request, asked, anywhere=True))
        asked = Selection.pressed(request)
        if asked.season >= (await self._community(request, asked)).season:
            raise unknown_button()
        menu = next((menu for menu in BoardMenu if menu in request.arguments[5:6]), None)
        return await self._show(request, asked, menu)

    async def _show(self, request: Request, asked: Selection, menu: BoardMenu | None = None) -> Reply:
        if request.place.private and not asked.open_club and asked.by in _AMONG_PEOPLE:
            # Nobody else plays in a private chat: its matches against people all count in the open club.
            asked = replace(asked, open_club=True, season=CURRENT)
            if not await self._has_entries(request, asked):
                raise Refused("That board is for matches between people, and here you play alone.")
        community, me = await self._community(request, asked), await caller_here(self._db, request)
        if asked.open_club:
            await self._gate.require_open_community(self._db, request.community.id)
            # That row keeps the name that they chose to show outside.
            me = await players.find(self._db, OPEN_CLUB, request.who) or newcomer(OPEN_CLUB, me.name)
        if asked.by is Measure.CHIPS and not community.chips:
            if asked.open_club:
                raise Refused("The open club has no chips.")
            raise Refused("Chips are switched off here.")
        page = await board_page(self._db, request.public_w, community, me, asked, self._clock.now())
        return PageReply(replace(page.screen, buttons=await self._buttons(request, page, menu)))

    async def _buttons(self, request: Request, page: BoardPage, menu: BoardMenu | None) -> Rows:
        w, shown = request.public_w, page.shown
        back = (shown.button(w("‹ Back"), "back"),)
        if menu is BoardMenu.GAMES:
            return (*in_rows(await self._games(request, replace(shown, page=1)), 2), back)
        others = await self._other_boards(request, replace(shown, page=1))
        if menu is BoardMenu.BOARDS:
            return (*others, back)
        profile = Button(w("My profile"), button_id(Verb.PROFILE))
        last = (shown.button(w("Other boards"), BoardMenu.BOARDS), profile) if others else (profile,)
        if page.pages == 1:
            return (last,)
        elsewhere = page.own_page not in (None, shown.page)
        turns = (
            ("◀", max(1, shown.page - 1)),
            (w("Me"), MY_PAGE) if elsewhere else ("⏮", 1),
            ("▶", min(page.pages, shown.page + 1)),
        )
        pager = tuple(
            replace(shown, page=to).button(label, f"t{slot}", enabled=to != shown.page)
            for slot, (label, to) in enumerate(turns)
        )
        return (pager, last)

    async def _other_boards(self, request: Request, shown: Selection) -> Rows:
        """The menu of boards. It is empty if there is no other."""
        w, season = request.public_w, (await self._community(request, shown)).season
        measures, periods, last = [], [], []
        for by in Measure:
            board = replace(shown, by=by, mode=None)
            if found := await self._first_filled(request, board, replace(board, period=Period.ALL)):
                measures.append(found.button(w(MEASURE_NAMES[by]), "b", chosen=by is shown.by))
        ever = w("Ever") if season == 1 else w("Season")
        for period in reversed(Period):
            board = replace(shown, period=period, season=CURRENT)
            if await self._has_entries(request, board):
                label = w(_SHORT_PERIODS[period]) if period in _SHORT_PERIODS else ever
                periods.append(board.button(label, "p", chosen=board == shown))
        if shown.by is Measure.WINS and len(await self._games(request, shown)) > 2:
            last.append(shown.button(w("By game"), BoardMenu.GAMES))
        for before in range((shown.season or season) - 1, 0, -1):
            earlier = replace(shown, period=Period.ALL, season=before)
            if found := await self._first_filled(request, earlier, *_likeliest(earlier)):
                last.append(found.button(w("‹ Season {n}", n=before), "s"))
                break
        if found := await self._first_filled(request, *_likeliest(Selection(open_club=not shown.open_club))):
            last.append(found.button(w("Here") if shown.open_club else w("Open club"), "c"))
        rows = filled_rows(*in_rows(measures, 3), periods, last)
        current = {shown.button("", slot).id for slot in "bp"}
        return rows if any(button.id not in current for row in rows for button in row) else ()

    async def _games(self, request: Request, shown: Selection) -> list[Button]:
        w = request.public_w
        return [
            board.button(mode_name(w, mode) if mode else w("All games"), "m", chosen=board == shown)
            for mode in (None, *map(Mode, MODE_NAMES))
            if await self._has_entries(request, board := replace(shown, by=Measure.WINS, mode=mode))
        ]

    async def _opening(
        self, request: Request, asked: Selection, *, anywhere: bool, any_season: bool = True
    ) -> Selection:
        """The board to open when no measure is named: the first that has someone on it."""
        rating, xp, chips = _likeliest(asked)
        order, season = [rating, xp], (await self._community(request, asked)).season
        if any_season and season > 1:
            order += (replace(board, season=season - 1) for board in (rating, xp))
        club = _likeliest(Selection(open_club=True)) if anywhere else []
        # In a private chat the caller is alone on every board of their own.
        order = [*club, *order, chips] if request.place.private else [*order, chips, *club]
        return await self._first_filled(request, *order) or asked

    async def _first_filled(self, request: Request, *order: Selection) -> Selection | None:
        for selection in order:
            if await self._has_entries(request, selection):
                return selection
        return None

    async def _has_entries(self, request: Request, selection: Selection) -> bool:
        """Whether a board has someone on it, and may be shown here."""
        community = await self._community(request, selection)
        if selection.by is Measure.CHIPS and not community.chips:
            return False
        if selection.open_club:
            try:
                await self._gate.require_open_community(self._db, request.community.id)
            except Refused:
                return False
        return await boards.has_entries(self._db, selection.board(community, self._clock.now()))

    async def _community(self, request: Request, selection: Selection) -> Community:
        return await communities.by_id(self._db, OPEN_CLUB) if selection.open_club else request.community


def _likeliest(selection: Selection) -> list[Selection]:
    """The boards to try in turn: rating, then XP, then chips, which even non-players have."""
    return [replace(selection, by=by, mode=None) for by in (Measure.RATING, Measure.POINTS, Measure.CHIPS)]
