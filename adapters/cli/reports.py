"""`tute tables`, `tute table` and `tute export`: looking into a complaint or a line of the log."""

import json
import sys
from datetime import UTC, datetime

from adapters.cli.naming import described, find_person
from adapters.cli.problems import Problem
from adapters.cli.settings import load_file_settings
from bot.model.terms import KEPT_DAYS
from bot.store.lookups import Chat, Lookups, Sitter, TableRow, look_up
from engine.record import RecordError, replay


def tables_of(who: str, *, by_id: bool) -> None:
    with look_up(load_file_settings().database) as found:
        names = found.names()
        person = find_person(who, names, "Nobody is called", by_id=by_id)
        tables = found.tables_of(person)
        verdict = "has sat at:" if tables else f"has no table from the last {KEPT_DAYS} days."
        print(described(person, names), verdict)
        for table in tables:
            others = [_name(sitter) for sitter in found.sitters(table.id) if sitter.person != str(person)]
            print(f"  {_summary(table)}{'; with ' * bool(others)}{', '.join(others)}")


def describe(number: int) -> None:
    with look_up(load_file_settings().database) as found:
        print(_summary(_table(found, number)))
        for sitter in found.sitters(number):
            remarks = [sitter.person, sitter.presence if sitter.presence in ("away", "left") else None]
            print(f"  Seat {sitter.number}: {', '.join(filter(None, (_name(sitter), *remarks)))}")
        for chat in found.chats(number):
            print(f"  {_where(chat)}")


def export(number: int) -> None:
    with look_up(load_file_settings().database) as found:
        table, records = _table(found, number), found.records(number)
        if found.deal_in_use(number):
            raise Problem(
                f"Table {number}'s deal is still being played by someone. Export it once that is over."
            )
    if records and not table.ending and not _is_over(records[-1]):
        records.pop()
        if records:
            print(f"Hand {len(records) + 1} is still being played, so it is left out.", file=sys.stderr)
    if not records:
        why = "its first hand is still being played" if table.started else "no hand was dealt"
        raise Problem(f"Table {number} has nothing to export: {why}.")
    print("\n".join(records))


def _is_over(record: str) -> bool:
    try:
        return replay(json.loads(record)).over
    except (RecordError, ValueError):
        return False


def _table(found: Lookups, number: int) -> TableRow:
    if (table := found.table(number)) is None:
        raise Problem(f"There is no table {number}. A table is kept for {KEPT_DAYS} days after it ends.")
    return table


def _summary(table: TableRow) -> str:
    if table.ending:
        when = datetime.fromtimestamp(table.ended_at or 0, UTC)
        state = f"ended {when:%Y-%m-%d %H:%M} UTC ({table.ending.replace('_', ' ')})"
    else:
        state = "in play" if table.started else "in its lobby"
    return f"Table {table.id}: {table.mode}, {table.kind}, {state}"


def _name(sitter: Sitter) -> str:
    return (
        sitter.name if sitter.person else f"the {sitter.level} computer" if sitter.level else "someone erased"
    )


def _where(chat: Chat) -> str:
    title = chat.platform.title()
    if chat.private:
        return f"{title}: private chat {chat.channel}"
    if chat.platform == "discord":
        link = "/".join(
            filter(None, ("https://discord.com/channels", chat.community, chat.channel, chat.message))
        )
        return f"{title}: server {chat.community}, channel {chat.channel}: {link}"
    where = f"{title}: group {chat.community}{', topic ' * bool(chat.topic)}{chat.topic}"
    if chat.message and chat.community.startswith("-100"):  # only a supergroup's messages have links
        return f"{where}: https://t.me/c/{chat.community.removeprefix('-100')}/{chat.message}"
    return where
