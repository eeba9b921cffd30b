"""`tute bar` and `tute unbar`."""

import sys

from adapters.cli.naming import Names, described, find_person
from adapters.cli.problems import Problem
from adapters.cli.settings import load_file_settings
from bot.model.people import PersonId
from bot.store import bars
from bot.store.lookups import look_up
from bot.store.safeguards import Safeguards

_FROM = {False: "play across chats", True: "all play"}


def list_barred() -> None:
    _, names, barred = _open()
    lines = (
        described(person, names) + ", from all play" * everywhere for person, everywhere in barred.items()
    )
    print("\n".join(lines) or "Nobody is barred.")


def bar(who: str, *, everywhere: bool, by_id: bool) -> None:
    safeguards, names, barred = _open()
    person = find_person(who, names, "Nobody is called", by_id=by_id)
    everywhere = everywhere or barred.get(person, False)  # only `unbar` eases a bar
    _set(safeguards, person, across_chats=True, everywhere=everywhere)
    state = "was already" if barred.get(person) == everywhere else "is now"
    print(f"{described(person, names)} {state} barred from {_FROM[everywhere]}.")


def unbar(who: str, *, by_id: bool) -> None:
    safeguards, names, barred = _open()
    person = find_person(who, {p: names[p] for p in barred}, "Nobody who is barred is called", by_id=by_id)
    if person not in barred:
        raise Problem(f"{person} is not barred. `tute bar` lists those who are.")
    _set(safeguards, person, across_chats=False, everywhere=False)
    print(f"{described(person, names)} is no longer barred from {_FROM[barred[person]]}.")


def _open() -> tuple[Safeguards, Names, dict[PersonId, bool]]:
    settings = load_file_settings()
    safeguards = Safeguards(settings.database, settings.backups)
    bars.bring_up_to_date(safeguards)
    with look_up(settings.database) as found:
        return safeguards, found.names(), found.bars()


def _set(safeguards: Safeguards, person: PersonId, *, across_chats: bool, everywhere: bool) -> None:
    if trouble := bars.set_bar(safeguards, person, across_chats=across_chats, everywhere=everywhere):
        print(f"This would not outlast a restore. {trouble}", file=sys.stderr)
