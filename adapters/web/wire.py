"""What the page and the server say to each other, besides the pushes of `bot.screens.live.messages`."""

import base64
from typing import Annotated, Literal, final

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict  # pydantic can't read the standard one before Python 3.12

from bot.club import Club
from bot.screens.live import parts
from bot.screens.live.messages import PageData, Push
from bot.ui import reply as replies

Number = Annotated[int, Field(ge=0, lt=2**53)]


class Hello(TypedDict, total=False):
    """The page's first message. The practice page needs none of the three ways to sign in."""

    release: str  # with another release's, the page is told to reload
    link: str
    init_data: str  # Telegram's, in a Mini App
    session: str
    table: Number
    visible: bool


@final
class Press(TypedDict):
    n: Number
    press: str  # a button's id


@final
class Show(TypedDict):
    show: Number  # a table


@final
class Ping(TypedDict):
    ping: Literal[True]
    visible: bool


FromPage = Press | Show | Ping
HELLO: TypeAdapter[Hello] = TypeAdapter(Hello)
FROM_PAGE: TypeAdapter[FromPage] = TypeAdapter(FromPage)


class Labels(TypedDict):
    close: str
    described: str
    games: str
    hand: str
    hurry: str
    menu: str
    more_bids: str
    offline: str
    sound: str


class Welcome(TypedDict):
    language: str
    labels: Labels
    signs: dict[str, str]  # the suit of each emoji that stands for one in a chat's words
    session: str  # for the browser to keep; "" on the practice page


class Download(TypedDict):
    name: str
    content: str  # in base64


class Reply(TypedDict):
    notice: str
    refused: bool
    toast: str
    hand: bool  # the answer is a table's own screen
    table: int | None  # that table, if the page should turn to it
    page: PageData | None
    document: Download | None


class AcceptedData(TypedDict):
    n: int
    ok: Reply


class RejectedData(TypedDict):
    n: int
    refused: str


class Pong(TypedDict):
    pong: int  # the table's present step


class Reload(TypedDict):
    reload: Literal[True]


class Bye(TypedDict):
    bye: str  # why the page must not reconnect


ToPage = Welcome | Push | AcceptedData | RejectedData | Pong | Reload | Bye


async def reply_message(club: Club, reply: replies.Reply) -> Reply:
    said = replies.remark_of(reply)
    file = reply.document if isinstance(reply, replies.DocumentReply) else None
    page = reply.page if isinstance(reply, replies.PageReply) else None
    is_notice = isinstance(said, replies.Notice) or file is not None
    return {
        "notice": said.text if is_notice else "",
        "refused": isinstance(said, replies.Rejection),
        "toast": "" if is_notice else said.text,
        "hand": isinstance(reply, replies.HandReply),
        "table": reply.table if isinstance(reply, replies.HandReply) else None,
        "page": parts.page(page, await club.picture(page)) if page else None,
        "document": {"name": file.name, "content": base64.b64encode(file.content).decode()} if file else None,
    }
