"""Keeping the bot to chosen channels, or on Telegram to chosen topics."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.features.moderation import store
from bot.features.moderation.log import Log
from bot.features.moderation.store import ChosenChannel, LogAct
from bot.features.moderation.verbs import Tool, back, button
from bot.language.text import Text, paragraphs
from bot.language.words import Words
from bot.model.people import Caller, Place, shown_name
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables.gate import list_channels, require_chosen_chat
from bot.ui.buttons import ButtonVerb, unknown_button
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Screen, Tone, in_rows

# A person's rights, the way to change this setting, and what a table that is already open needs.
_WORK_ANYWHERE = ("privacy", "forget", "me", "moderate", "settings", "hand", "leave", "end")


class Channels:
    def __init__(self, services: Services, log: Log) -> None:
        self._db, self._log = services.db, log

    async def check_request(self, request: Request, asked: str) -> None:
        """Refuse a command outside the chosen channels. A button is checked where it opens a table."""
        caller, community = request.caller, request.community.id
        if caller.parent_channel and await store.is_new_thread(self._db, community, caller.place.channel):
            async with self._db.transaction() as tx:
                await store.add_thread(tx, community, caller.place.channel, caller.parent_channel)
        if not isinstance(asked, ButtonVerb) and asked not in _WORK_ANYWHERE:
            await require_chosen_chat(self._db, request.place)

    async def press(self, request: Request) -> Reply:
        w, community = request.w, request.community.id
        if changing := len(request.arguments) > 2:
            await self._change(request, request.word(2))
        chosen = await store.channels(self._db, community)
        here = _covering(chosen, request.caller)
        if here:
            buttons = [button(request, w("Not here"), Tool.CHANNELS, "drop")] * (len(chosen) > 1)
        else:
            label = w("Here too") if chosen else w("Only here")
            buttons = [button(request, label, Tool.CHANNELS, "add", tone=Tone.BLUE)]
        buttons += [button(request, w("Everywhere"), Tool.CHANNELS, "all")] * bool(chosen)
        text = paragraphs(
            where_played(w, chosen),
            w("To add or drop a channel or topic, open this page in it. Tables that are already open go on."),
        )
        return PageReply(
            Screen(text, buttons=(*in_rows(buttons, 2), (back(request),))), toast=w("Saved.") * changing
        )

    async def drop_lost(self, is_lost: Callable[[Place], bool]) -> None:
        """Forget deleted channels. A community that only lost the bot keeps its choice, like its settings."""
        for community, place in await store.every_channel(self._db):
            if is_lost(place) and not is_lost(replace(place, channel="", topic="")):
                async with self._db.transaction() as tx:
                    await store.drop_channel(tx, community, place.channel, place.topic)

    async def _change(self, request: Request, change: str) -> None:
        caller, community = request.caller, request.community.id
        if change not in ("add", "drop", "all"):
            raise unknown_button()
        async with self._db.transaction() as tx:
            chosen = await store.channels(tx, community)
            here = _covering(chosen, caller)
            if change == "add" and not here:
                title = shown_name(caller.channel_title, otherwise="")
                await store.add_channel(tx, community, ChosenChannel(*_channel_of(caller), title))
                await self._log.record(tx, request, LogAct.ADD_CHANNEL, subject=title)
            elif change == "drop" and here:
                await store.drop_channel(tx, community, here.channel, here.topic)
                await self._log.record(tx, request, LogAct.DROP_CHANNEL, subject=here.title)
            elif change == "all" and chosen:
                for channel in chosen:
                    await store.drop_channel(tx, community, channel.channel, channel.topic)
                await self._log.record(tx, request, LogAct.ALL_CHANNELS)


def can_choose(request: Request, chosen: Sequence[ChosenChannel]) -> bool:
    """Whether there are channels to choose from. A group with no topics has only itself."""
    return bool(chosen or request.place.topic or request.place.channel != request.place.community)


def where_played(w: Words, chosen: Sequence[ChosenChannel]) -> Text:
    if not chosen:
        where = w("every channel and topic")
    elif any(channel.title for channel in chosen):
        where = list_channels(w, [channel.title for channel in chosen])
    else:
        where = w.plural("{n} chosen topic", "{n} chosen topics", len(chosen))
    return w.rich("I play in: *{where}*", where=where)


def _channel_of(caller: Caller) -> tuple[str, str]:
    """The channel that a place counts as. For a thread, that is the channel that it is in."""
    return caller.parent_channel or caller.place.channel, caller.place.topic


def _covering(chosen: Sequence[ChosenChannel], caller: Caller) -> ChosenChannel | None:
    return next((channel for channel in chosen if channel[:2] == _channel_of(caller)), None)
