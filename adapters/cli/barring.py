"""`tute bar` and `tute unbar`: keeping a person out of play across chats, by the name that others saw."""

import re
from collections.abc import Collection, Mapping

from anyascii import anyascii

from adapters.cli.problems import Problem
from adapters.cli.settings import load_database_path
from bot.model.people import PersonId
from bot.store.bars import open_bars

_ID = re.compile(r"(?:(discord|telegram):\s*)?(\d+)|<@!?(\d+)>", re.IGNORECASE | re.ASCII)
_MOST_LISTED = 20

Names = Mapping[PersonId, list[str]]


def list_barred() -> None:
    with open_bars(load_database_path()) as bars:
        names = bars.names()
        print("\n".join(_described(person, names) for person in bars.barred()) or "Nobody is barred.")


def bar(who: str) -> None:
    with open_bars(load_database_path()) as bars:
        names = bars.names()
        person = _find(who, bars.known(), names, "Nobody who plays across chats is called")
        state = "is now" if bars.bar(person) else "was already"
    print(f"{_described(person, names)} {state} barred from play across chats.")


def unbar(who: str) -> None:
    with open_bars(load_database_path()) as bars:
        names = bars.names()
        person = _find(who, bars.barred(), names, "Nobody who is barred is called")
        if not bars.unbar(person):
            raise Problem(f"{person} is not barred. `tute bar` lists those who are.")
    print(f"{_described(person, names)} may play across chats again.")


def _find(who: str, among: Collection[PersonId], names: Names, nobody: str) -> PersonId:
    who = who.strip(" \t\r\n\"'“”")
    given = _ID.fullmatch(who)
    if given and given[1]:
        return PersonId(given[1].lower(), given[2])
    number, wanted = given and (given[2] or given[3]), _plain(who)
    # Never the exact spelling alone: a look-alike of someone's name must not get them barred.
    found = [p for p in among if p.id == number or wanted in map(_plain, names.get(p, ()))]
    if not found:
        raise Problem(f"{nobody} {who!r}. Give the name as a table shows it, or an id such as discord:1234.")
    if len(found) > 1:
        listed = (f"  {_described(person, names)}" for person in found[:_MOST_LISTED])
        raise Problem(f"{len(found)} people go by {who!r}. Give one's id:", *listed)
    return found[0]


def _plain(name: str) -> str:
    return " ".join(anyascii(name).casefold().split()) or name


def _described(person: PersonId, names: Names) -> str:
    return f"{person} ({', '.join(names[person])})" if person in names else str(person)
