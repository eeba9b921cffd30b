"""Text as Discord's Markdown. Whatever a span holds stays text: no style, link, emoji code or mention."""

import re
from itertools import groupby

from bot.language.text import Span, Text

MAX_CONTENT = 2000
QUOTE = "> "

_MARKS = re.compile(r"[\\*_~|`\[\]<]|:(?=[\w+-]+:)|^( *)(?:[>#+-]|(\d+)\.)", re.MULTILINE)
# A backslash does not stop these, so an invisible space goes inside them: mentions, links and domains.
_LIVE = re.compile(r"@|:(?=//)|[.。．｡](?=[^\W\d_])")


def escape(words: str) -> str:
    return _MARKS.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", _LIVE.sub("\\g<0>\u200b", words))


def markdown(text: Text) -> str:
    parts: list[str] = []
    # Neighbours are escaped as one, or two harmless halves could make a link.
    for (bold, special), group in groupby(text, lambda span: (span.bold, _is_special(span))):
        spans = list(group)
        written = "".join(map(_special, spans)) if special else escape("".join(s.text for s in spans))
        parts.append(_bold(written) if bold else written)
    return "".join(parts)


def mentioned(text: Text) -> tuple[int, ...]:
    return tuple(dict.fromkeys(int(s.mention) for s in text if s.mention and s.mention.isdecimal()))


def with_notice(content: str, notice: str) -> str:
    """Add a notice as a quotation at the foot of the text. Nothing else is ever quoted."""
    quoted = clip("\n".join(QUOTE + _bold(escape(line)) for line in notice.splitlines() if line.strip()))
    if not quoted or not content:
        return quoted or clip(content)
    return f"{clip(content, max(1, MAX_CONTENT - len(quoted) - 1))}\n{quoted}"


def without_notice(content: str) -> str:
    return "\n".join(line for line in content.split("\n") if not line.startswith(QUOTE))


def clip(content: str, limit: int = MAX_CONTENT) -> str:
    content = content.strip()
    return content if len(content) <= limit else content[: limit - 1].rstrip("\\") + "…"


def _is_special(span: Span) -> bool:
    return span.link or span.until is not None or (span.mention is not None and span.mention.isdecimal())


def _special(span: Span) -> str:
    if span.link:
        return f"<{span.text}>"  # the brackets keep Discord from adding a preview
    return f"<@{span.mention}>" if span.until is None else f"<t:{span.until}:R>"


def _bold(written: str) -> str:
    # Stars with a space on their inner side are shown as stars.
    core = written.strip()
    return written.replace(core, f"**{core}**", 1) if core else written
