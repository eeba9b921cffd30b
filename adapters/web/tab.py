"""One open page: it is kept up to date with one table, and its presses are answered."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import to_json

from adapters.web import wire, wording
from adapters.web.page_socket import PageSocket
from adapters.web.visitors import PageVisitor
from bot.club import Club, Shown, StoreUnavailable
from bot.language.words import Words
from bot.model.names import SUIT_SIGNS
from bot.model.people import Place
from bot.model.progress import Phase
from bot.model.views import Outline, TableView
from bot.screens.live.messages import Push
from bot.ui.buttons import Answer, Verb
from bot.ui.reply import HandReply, Rejection, Reply, Toast, remark_of

MOST_UNANSWERED = 20  # presses

_SIGNS = {sign: str(suit) for suit, sign in SUIT_SIGNS.items()}
_NO_TABLE: Push = {
    "table": 0,
    "from": None,
    "step": 0,
    "events": [],
    "state": None,
    "clock": None,
    "menu": [],
}


class _Sent(NamedTuple):
    """What the page has. The push itself is not kept, since thousands of them would fill the memory."""

    outline: Outline
    view: TableView
    digest: int  # of all that the push said, but for the time that had passed

    @classmethod
    def of(cls, shown: Shown) -> "_Sent":
        view, push = shown.view, shown.push
        return cls(
            shown.outline, view, hash((view.step, view.deadline, to_json((push["state"], push["menu"]))))
        )


class Tab:
    def __init__(
        self,
        club: Club,
        visitor: PageVisitor,
        line: PageSocket,
        w: Words,
        on_turn: Callable[["Tab", int], None],
    ) -> None:
        """`on_turn` is told when the tab's table or visibility changes, with the table that it had."""
        self._club, self._w, self._on_turn = club, w, on_turn
        self.visitor, self.line = visitor, line
        self.table, self.visible = 0, False
        self._shown: _Sent | None = None
        self._place: Place | None = None
        self._stale = self._closed = False
        self._drawing, self._pressing = asyncio.Lock(), asyncio.Lock()
        self._unanswered = 0

    async def open(self, hello: wire.Hello) -> None:
        """Welcome the page, and send it the whole state with no replay."""
        visitor, self.visible = self.visitor, hello.get("visible", True)
        in_play = await self._club.live.tables_of(visitor.person.id)
        for table in filter(None, (hello.get("table"), visitor.last_table, *in_play[:1])):
            if (outline := await self._club.table(table)) and visitor.person.id in outline.seated:
                # The next round may have begun while the page was away.
                overtaken = outline.phase is Phase.OVER and in_play and in_play[0] > table
                self._turn_to(in_play[0] if overtaken else table)
                break
        labels = wording.table_labels(self._w, visitor.offline_words(self._w))
        await self.line.send(
            {"language": self._w.language, "labels": labels, "signs": _SIGNS, "session": visitor.secret}
        )
        self._stale = True
        await self.refresh(replay=False)

    def close(self) -> None:
        self._turn_to(0)
        self._closed = True

    async def receive(self, message: wire.FromPage) -> None:
        if not await self._still_signed_in():
            return
        if "press" in message:
            # In the background, since a review can take seconds and pings must still be answered.
            self._unanswered += 1
            if self._unanswered > MOST_UNANSWERED:
                self.line.cut()
            else:
                self._club.tasks.spawn(self._press_in_turn(message), f"table {self.table}: a page's press")
        elif "show" in message:
            outline = await self._club.table(message["show"])
            if outline and self.visitor.person.id in outline.seated:
                self._turn_to(outline.id)
                await self.refresh()
        else:
            if self.visible != message["visible"]:
                self.visible = message["visible"]
                self._on_turn(self, self.table)
            await self.refresh()
            await self.line.send({"pong": self._shown.view.step if self._shown else 0})

    def table_changed(self, outline: Outline) -> None:
        """Follow this table or, once it is over, a newer one where the visitor has just sat down."""
        finished = self._shown is not None and self._shown.outline.phase is Phase.OVER
        if finished and outline.id > self.table and outline.step <= 1 and outline.phase is not Phase.OVER:
            self._turn_to(outline.id)
        elif outline.id != self.table:
            return
        self._stale = True
        self._club.tasks.spawn(self.refresh(), f"table {self.table}: updating a page")

    async def refresh(self, *, replay: bool = True) -> None:
        """Push the newest state, unless the page has it. Changes that came meanwhile go in one push."""
        async with self._drawing:
            if self._stale and not self._closed:
                self._stale = False
                try:
                    await self._push(replay)
                except StoreUnavailable:
                    self._stale = True  # the next ping tries again

    async def _push(self, replay: bool) -> None:
        if not await self._still_signed_in():
            return
        table, person = self.table, self.visitor.person
        before = self._shown if self._shown and self._shown.view.id == table else None
        shown = await self._club.live.show(table, person, before and before.view, replay=replay)
        if shown is None:
            self._shown = None
            await self._show_no_table()
            return
        self._shown = sent = _Sent.of(shown)
        self._place = shown.outline.seated.get(person.id, self._place)
        if before is None:
            await self.visitor.turned_to(table)
        if before is None or shown.push["events"] or sent.digest != before.digest:
            await self.line.send(shown.push)

    async def _show_no_table(self) -> None:
        if self.visitor.secret:
            await self.line.dismiss(self._w("You have no seat at that table. Join one in your chat."))
        else:
            await self.line.send(_NO_TABLE)

    async def _press_in_turn(self, message: wire.Press) -> None:
        try:
            async with self._pressing:
                await self._press(message["n"], message["press"])
        finally:
            self._unanswered -= 1

    async def _press(self, n: int, pressed: str) -> None:
        """Answer a press. The state that it leads to is sent before the answer."""
        before, reply = self._shown, await self._reply_to(pressed)
        if isinstance(reply, HandReply):
            buttons = self._club.buttons
            # A late press on a card of an older table must not turn the page back to it.
            if buttons.table_in(pressed) != reply.table or buttons.answer_to(pressed) is not Answer.HERE:
                self._turn_to(reply.table)
            reply = replace(reply, table=self.table)
        # A phrase changes the table quietly, so the pages are told here. Its bubble is all the answer needed.
        if self._club.buttons.verb(pressed) is Verb.SAY and isinstance(reply, Toast) and self._shown:
            self._club.live.on_change(self._shown.outline)
            reply = Toast()
        self._stale |= self._shown is before  # a warning, or a card chosen ahead, is not announced
        await self.refresh()
        if isinstance(said := remark_of(reply), Rejection):
            await self.line.send({"n": n, "refused": said.text})
        else:
            await self.line.send({"n": n, "ok": await wire.reply_message(self._club, reply)})

    async def _reply_to(self, pressed: str) -> Reply:
        place = self._place or self.visitor.home
        if place is None:
            return Rejection(self._w("You have no seat at that table. Join one in your chat."))
        return await self._club.press(self.visitor.caller(place), pressed)

    async def _still_signed_in(self) -> bool:
        if await self.visitor.is_signed_in():
            return True
        self.close()
        await self.line.dismiss(self._w("This page has been signed out. Tap Live table in your chat."))
        return False

    def _turn_to(self, table: int) -> None:
        if self._closed:
            return
        before, self.table, self._stale = self.table, table, True
        self._on_turn(self, before)
