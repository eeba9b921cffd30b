"""The floor under the load benchmark: a bot with no game, no database and no drawing.

It acknowledges each press and sends one fixed screen as often as the button says, through the same libraries
and the same request builders as the adapters. `cost` runs it as a process and reads its processor time.
"""

import asyncio
import os
import time
from pathlib import Path
from random import Random

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from telegram import Bot, CallbackQuery, Message

from adapters.discord.draft import Draft
from adapters.telegram.api import Api, PrivateMessage
from adapters.telegram.transport import Transport
from bot.language.words import Words
from bot.model.options import Options
from bot.model.people import PersonId, Place
from bot.model.table import Seat, TableSpec
from bot.runtime.tasks import Tasks
from bot.screens.private import hand_screen
from bot.screens.public import table_screen
from bot.tables import lobby, play
from bot.tables.viewing import table_view
from bot.ui.screen import Screen
from render.painter import Painter
from tests.rigs.process import BotProcess
from tests.rigs.venues import open_venues

SECONDS = 20

Shown = tuple[Screen, bytes]


async def cost(folder: Path, chats: int, rate: float, private: float, public: float) -> float:
    """Seconds of CPU for one press and its pictures, at `rate` presses a second."""
    rng, expected = Random(1), 0
    async with open_venues() as venues, BotProcess(folder, venues, module=(__name__,)) as bot:
        places = [venues[n % 2].add_chat() for n in range(chats)]
        buttons = [(c.venue, c.venue.person("Ana", c), c.venue.plant(c, "0:0")) for c in places]
        await bot.start()
        await bot.ready()
        began, before, presses = time.monotonic(), sum(bot.family()[0].cpu_times()[:2]), int(rate * SECONDS)
        for press in range(presses):
            await asyncio.sleep(began + press / rate - time.monotonic())
            venue, person, message = buttons[press % chats]
            counts = [int(mean + rng.random()) for mean in (private, public)]
            expected += sum(counts)
            venue.tap(person, "{}:{}".format(*counts), message)
        await bot.until(lambda: sum(venue.pictures.total() for venue in venues) >= expected + chats // 2, 30)
        return (sum(bot.family()[0].cpu_times()[:2]) - before) / presses


def _fixed_screens() -> tuple[Shown, Shown]:
    """A hand and a public table, halfway through a Classic hand."""
    rng, w, painter = Random(1), Words("en"), Painter()
    ana, place = PersonId("", "1"), Place("", "", "")
    table = lobby.begin(TableSpec(1, Options(), (Seat(ana, "Ana", place),), start=True), rng)
    for _ in range(18):
        table = play.act(table, play.view_in_turn(table).legal[-1])
    assert table.match is not None
    hand = hand_screen(w, table_view(table, ana))
    board = table_screen(w, table_view(table, place))
    assert hand.scene and board.scene
    return (hand, painter.paint(hand.scene)), (board, painter.paint(board.scene))


async def _on_discord(hand: Shown, board: Shown) -> None:
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        assert interaction.message and interaction.data
        private, public = map(int, str(interaction.data.get("custom_id")).split(":"))
        await interaction.response.defer()
        for _ in range(private):
            await interaction.edit_original_response(**Draft.of(*hand).to_edit())
        for _ in range(public):
            await interaction.message.edit(**Draft.of(*board).to_edit())

    await client.start(os.environ["DISCORD_TOKEN"])


async def _on_telegram(hand: Shown, board: Shown) -> None:
    token, url = os.environ["TELEGRAM_TOKEN"], os.environ["TELEGRAM_API_URL"]
    transport, tasks, offset = Transport(url), Tasks(), 0
    bot = Bot(token, f"{url}/bot", request=transport, get_updates_request=transport)
    api, windows = Api(bot), dict[int, PrivateMessage | None]()

    async def answer(press: CallbackQuery) -> None:
        assert isinstance(press.message, Message) and press.data
        chat, user = press.message.chat.id, press.from_user.id
        private, public = map(int, press.data.split(":"))
        await press.answer("You play the rey of copas.")
        for _ in range(private):
            if window := windows.get(user):
                await api.edit_private(window, *hand)
            else:
                to = {"receiver_user_id": user, "callback_query_id": press.id}
                sent = await api.send(chat, "", *hand, ephemeral_message_parameters=to)
                windows[user] = PrivateMessage.proven(sent, user)
        for _ in range(public):
            await api.edit(chat, press.message.message_id, *board)

    await bot.initialize()
    await bot.delete_webhook()
    while True:
        for update in await bot.get_updates(offset, timeout=25):
            offset = update.update_id + 1
            if update.callback_query:
                tasks.spawn(answer(update.callback_query), "a press")


async def _serve() -> None:
    screens = _fixed_screens()
    await asyncio.gather(_on_discord(*screens), _on_telegram(*screens))


if __name__ == "__main__":
    asyncio.run(_serve())
