"""CPU for one edit of a hand: this bot's request, beside the same one as python-telegram-bot ships it.

python -m benchmarks.telegram_requests
"""

import asyncio
import multiprocessing
import os
import time

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto

from adapters.telegram.api import Api, PrivateMessage
from adapters.telegram.markup import CAPTION, html
from adapters.telegram.transport import Transport
from bot.language.text import text_of
from bot.runtime.clock import SystemClock
from bot.ui.screen import Button, Screen, Tone
from tests.rigs.telegram import TOKEN, BotApi, Switches

AT_ONCE = 50
EACH = 12
PICTURE = b"\x89PNG" + os.urandom(80_000)
ROWS = tuple(
    tuple(Button(f"{n} 🍷", f"t1:play:1:0:9:{n}{suit}", Tone.BLUE) for n in range(1, 6)) for suit in "oc"
)
SCREEN = Screen(text_of("Classic pairs · trick 3 of 10\nYour turn"), alt="rey of copas, " * 25, buttons=ROWS)


def stand_in(pipe):
    """In a process of its own, so that its CPU is not counted."""

    async def serve():
        async with BotApi(SystemClock(), Switches(flood=False, schema=False, history=False)) as api:
            group = api.world.group()
            group.bot = "administrator"
            pipe.send((api.url, group.id))
            await asyncio.to_thread(pipe.recv)

    asyncio.run(serve())


async def as_shipped(bot, to):
    rows = [[InlineKeyboardButton(b.label, callback_data=b.id, style="primary") for b in row] for row in ROWS]
    edit = {
        "chat_id": to.group,
        "receiver_user_id": to.user,
        "ephemeral_message_id": to.id,
        "media": InputMediaPhoto(PICTURE, html(SCREEN, CAPTION, pictured=True), "HTML"),
        "reply_markup": InlineKeyboardMarkup(rows),
    }
    await bot.do_api_request("editEphemeralMessageMedia", edit)


async def cost(bot, group, edit):
    async with bot:
        sent = await Api(bot).send(
            group, "", SCREEN, PICTURE, ephemeral_message_parameters={"receiver_user_id": 1}
        )
        to = PrivateMessage.proven(sent, 1)

        async def table():
            for _ in range(EACH):
                await edit(to)

        started = time.process_time()
        await asyncio.gather(*(table() for _ in range(AT_ONCE)))
        return (time.process_time() - started) / (AT_ONCE * EACH) * 1000


async def compare(url, group):
    stock, ours = Bot(TOKEN, f"{url}/bot"), Api(Bot(TOKEN, f"{url}/bot", request=Transport(url)))
    baseline = await cost(stock, group, lambda to: as_shipped(stock, to))
    mine = await cost(ours.bot, group, lambda to: ours.edit_private(to, SCREEN, PICTURE))
    print(f"An 80 KB picture and ten buttons, {AT_ONCE} requests at once. CPU for each:")
    print(f"  as shipped (httpx)  {baseline:6.2f} ms")
    print(f"  this bot            {mine:6.2f} ms   {baseline / mine:.1f} times less")


def main():
    os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1"
    here, there = multiprocessing.Pipe()
    server = multiprocessing.Process(target=stand_in, args=(there,), daemon=True)
    server.start()
    asyncio.run(compare(*here.recv()))
    here.send("done")
    server.join()


if __name__ == "__main__":
    main()
