"""Telegram's HTML, read more strictly than Telegram reads it."""

import re
from html import unescape
from typing import NamedTuple

_TOKEN = re.compile(r"<[^<>]*>|[^<>]+|[<>]")
_OPENING = re.compile(
    r'<(?:(b|i|u|s|code)|(a) href="tg://user\?id=(\d+)"|(blockquote)(?: expandable)?'
    r'|(tg-time) unix="\d+" format="(?:r|w?[dD]?[tT]?)")>'
)
_USERNAME = re.compile(r"(?<!\w)@\w{4,32}")
_TAPPABLE = re.compile(
    r"\w+://\S+|(?:[\w-]+\.)+[^\W\d]{2,}|\d+(?:\.\d+){3}"  # links, domains and addresses
    r"|(?<![\w/])/[A-Za-z0-9_]+(?:@\w+)?|(?<!\w)(?:#\w*[^\W\d]\w*|\$[A-Z]{1,8}\b|@\w{4,32})"
    r"|\+?\d(?:[ ()-]{0,2}\d){6,}"
)
_UNSEEN = "\u2060"
_STRAY_AMPERSAND = re.compile(r"&(?!(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);)")


class Read(NamedTuple):
    text: str = ""
    quote: str = ""  # the bot keeps a picture's words in a blockquote
    mentions: tuple[str, ...] = ()
    length: int = 0  # as Telegram counts
    tappable: tuple[str, ...] = ()  # what an app would turn into a link of some kind


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def read_html(html):
    """Raises ValueError."""
    text, quote, mentions, opened = [], [], [], []
    for token in _TOKEN.findall(html):
        if token[0] not in "<>":
            if _STRAY_AMPERSAND.search(token):
                raise ValueError(f"unescaped & in {token!r}")
            (quote if "blockquote" in opened else text).append(unescape(token))
        elif opened and token == f"</{opened[-1]}>":
            opened.pop()
        elif tag := _OPENING.fullmatch(token):
            opened.append(tag[1] or tag[2] or tag[4] or tag[5])
            mentions += [tag[3]] if tag[3] else []
        else:
            raise ValueError(f"unsupported tag {token!r}")
    if opened:
        raise ValueError(f"can't find the end of <{opened[-1]}>")
    text, quote = "".join(text).strip(), "".join(quote)
    mentions += _USERNAME.findall(f"{text}\n{quote}")
    tappable = tuple(_TAPPABLE.findall(f"{text}\n{quote}"))
    length = utf16_length(text + quote) + bool(text and quote)
    return Read(text.replace(_UNSEEN, ""), quote.replace(_UNSEEN, ""), tuple(mentions), length, tappable)
