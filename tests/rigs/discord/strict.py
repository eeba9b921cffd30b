"""Discord's documented limits, and the bot's own promises, checked on everything that it sends."""

import re

from tests.rigs.discord.reading import LINK, stray_markup

_URL = r"(?=.{1,512}$)https?://\S+"
MAX_FILE = 10 * 2**20
NONCE_SECONDS = 120  # for which a nonce returns its message, or 10008 if that has been deleted


def message_complaints(body, sizes):
    """`sizes` are those of the uploaded files."""
    content, rows = body.get("content") or "", body.get("components") or []
    buttons = [button for row in rows for button in row["components"]]
    links = [button for button in buttons if button["style"] == LINK]
    ids = [button["custom_id"] for button in buttons if button not in links]
    described = body.get("attachments") or []
    uploaded = [a for a in described if "filename" in a]  # the rest are kept, and are all pictures
    pictures = [a for a in described if a.get("filename", ".png").endswith((".png", ".jpg"))]
    allowed, stray = body.get("allowed_mentions"), stray_markup(content)
    broken = {
        "content over 2,000": len(content) > 2000,
        f"stray markup {stray} in {content!r}": stray,
        "more than 5 rows": len(rows) > 5,
        "a row without 1 to 5 buttons": any(not 1 <= len(row["components"]) <= 5 for row in rows),
        "a label not 1 to 80 long": any(not 1 <= len(button.get("label") or "") <= 80 for button in buttons),
        "a custom_id not 1 to 100 long": any(not 1 <= len(custom) <= 100 for custom in ids),
        "a link with a custom_id": any("custom_id" in link for link in links),
        "a link not HTTP, or over 512": any(not re.fullmatch(_URL, link["url"]) for link in links),
        "a custom_id twice": len(set(ids)) != len(ids),
        "more than 10 files": len(sizes) > 10,
        "a file empty or over 10 MiB": any(not 0 < size <= MAX_FILE for size in sizes),
        "files and attachments differ": len(uploaded) != len(sizes),
        "a picture without alt text": any(not a.get("description") for a in pictures),
        "alt text over 1,024": any(len(a.get("description") or "") > 1024 for a in described),
        "a nonce over 25": len(body.get("nonce") or "") > 25,
        "mentions left to Discord's parsing": content and (allowed is None or allowed.get("parse")),
    }
    return [complaint for complaint, is_broken in broken.items() if is_broken]


def command_complaints(command):
    complaints = list(_node_complaints(command))
    if _length(command) > 8000:
        complaints.append("a command over 8,000 characters")
    return complaints


def _versions(node, field):
    return [node[field], *(node.get(f"{field}_localizations") or {}).values()] if field in node else []


def _node_complaints(node):
    for name in _versions(node, "name"):
        if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
            yield f"bad name {name!r}"
    options, choices = node.get("options", []), node.get("choices", [])
    for words in _versions(node, "description") + [n for c in choices for n in _versions(c, "name")]:
        if not 1 <= len(words) <= 100:
            yield f"not 1 to 100 long: {words!r}"
    if max(len(options), len(choices)) > 25:
        yield f"over 25 options or choices in {node['name']}"
    # A localised name may not be any name of a sibling, in that locale or the default one.
    for locale in {locale for option in options for locale in option.get("name_localizations") or ()} | {""}:
        names = [
            n for o in options for n in {o["name"], (o.get("name_localizations") or {}).get(locale)} if n
        ]
        if len(set(names)) != len(names):
            yield f"a name twice in {node['name']} ({locale}): {names}"
    for option in options:
        yield from _node_complaints(option)


def _length(node):
    own = sum(max(map(len, _versions(node, field)), default=0) for field in ("name", "description"))
    children = node.get("options", []) + node.get("choices", [])
    return own + len(str(node.get("value", ""))) + sum(map(_length, children))
