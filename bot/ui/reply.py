"""The answer to a command or a press. Tables' own screens are not in it: the sender shows those."""

from dataclasses import dataclass

from bot.ui.screen import MAX_NOTICE, Document, Screen


@dataclass(frozen=True, slots=True)
class Remark:
    """A few words for the caller alone."""

    text: str = ""

    def __post_init__(self) -> None:
        if len(self.text) > MAX_NOTICE:
            object.__setattr__(self, "text", self.text[: MAX_NOTICE - 1] + "…")


class Toast(Remark):
    """A confirmation, to show only where that costs nothing or an answer is owed."""


class Notice(Remark):
    """Words that must reach the caller."""


class Rejection(Notice):
    """The reason why a request changed nothing."""


@dataclass(frozen=True, slots=True)
class OpenPrivateChat(Notice):
    """Asks the caller to open their private chat with the bot. A platform that can takes them there."""

    button: str = ""  # answers them there; it only shows


@dataclass(frozen=True, slots=True)
class HandReply:
    """Give the caller a window on this table: see `Club.open_hand`."""

    table: int
    remark: Toast | Notice = Toast()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True, slots=True)
class PageReply:
    """A page to show, in place of the pressed message if the button's answer goes `HERE`."""

    page: Screen
    private: bool = False  # it must reach nobody but the caller
    toast: str = ""


@dataclass(frozen=True, slots=True)
class DocumentReply:
    """A file, always for the caller alone."""

    document: Document
    caption: str


Reply = Toast | Notice | Rejection | HandReply | PageReply | DocumentReply


def remark_of(reply: Reply) -> Toast | Notice:
    """The words that go with any kind of reply."""
    match reply:
        case HandReply():
            return reply.remark
        case PageReply():
            return Toast(reply.toast)
        case DocumentReply():
            return Toast(reply.caption)
    return reply
