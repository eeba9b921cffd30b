"""Finding the one person whom the owner means by a name or an id."""

import re
from collections.abc import Mapping

from anyascii import anyascii

from adapters.cli.problems import Problem
from adapters.cli.tokens import KINDS
from bot.model.people import PersonId

Names = Mapping[PersonId, list[str]]

_ID = re.compile(rf"(?:({'|'.join(kind.platform for kind in KINDS)}):\s*)?(\d+)|<@!?(\d+)>", re.I | re.ASCII)
_QUOTED = re.compile(r"\"(.+)\"|'(.+)'|“(.+)”|«(.+)»")
_NUMBERED = re.compile(r"(.+) \(\d+\)")  # as namesakes are shown
_MOST_LISTED = 20


def find_person(who: str, names: Names, nobody: str, *, by_id: bool) -> PersonId:
    """The only person whom the text can mean. A whole id that is nobody's name may be one never seen."""
    who = who.strip()
    readings = _readings(who)
    ids = [given for given in map(_ID.fullmatch, readings) if given]
    if by_id and not ids:
        raise Problem(f"{who!r} is not an id such as discord:1234.")
    # Never the exact spelling alone: a look-alike of someone's name must not get them barred.
    wanted = set() if by_id else set(map(_plain, readings))
    found = [
        person
        for person, own in names.items()
        if any(_has_id(person, given) for given in ids) or any(_shows_as(name, wanted) for name in own)
    ]
    whole = next((PersonId(given[1].lower(), given[2]) for given in ids if given[1]), None)
    if whole and not found:
        return whole
    if not found:
        raise Problem(f"{nobody} {who!r}. Give the name as it was shown, or an id such as discord:1234.")
    if len(found) > 1:
        listed = [f"  {described(person, names)}" for person in sorted(found)[:_MOST_LISTED]]
        advice = "Give one's id, after --id. `tute table NUMBER` shows who sat at a table."
        raise Problem(f"{len(found)} people go by {who!r}. {advice}", *listed)
    return found[0]


def described(person: PersonId, names: Names) -> str:
    return f"{person} ({', '.join(names[person])})" if names.get(person) else str(person)


def _readings(who: str) -> list[str]:
    """The text itself, and what it may be without quotes around it or a namesake's number after it."""
    readings = [who]
    for pattern in (_QUOTED, _NUMBERED):
        if found := pattern.fullmatch(readings[-1]):
            readings.append(found[found.lastindex or 0].strip())
    return readings


def _has_id(person: PersonId, given: re.Match[str]) -> bool:
    return person.id == (given[2] or given[3]) and person.platform == (given[1] or person.platform).lower()


def _shows_as(name: str, wanted: set[str]) -> bool:
    """Whether a name is one of these, which a screen may have cut short with "…"."""
    plain = _plain(name)
    return any(
        plain == text or (text[-3:] == "..." != text and plain.startswith(text[:-3])) for text in wanted
    )


def _plain(name: str) -> str:
    return " ".join(anyascii(name).casefold().split()) or name
