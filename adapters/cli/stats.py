"""`tute stats`: how much the bot is played, in counts that name nobody."""

import json

from adapters.cli.settings import load_file_settings
from bot.store.lookups import look_up

_WEEKS_SHOWN = 12
_COUNTS = ("matches", "people", "communities")


def show(*, as_json: bool) -> None:
    with look_up(load_file_settings().database) as found:
        totals, weeks, games = found.totals(), found.activity("week"), found.activity("game")
    totals["matches"] = sum(counts["matches"] for counts in games.values())
    if as_json:
        print(json.dumps(totals | {"weeks": weeks, "games": games}))
        return
    for name in ("people", "communities", "matches", "live_tables"):
        print(f"{name.replace('_', ' ').capitalize():<12}{totals[name]:>13,}")
    _print_table("Week of", dict(list(weeks.items())[-_WEEKS_SHOWN:]))
    _print_table("Game", dict(sorted(games.items(), key=lambda game: -game[1]["matches"])))


def _print_table(heading: str, rows: dict[str, dict[str, int]]) -> None:
    if rows:
        print(f"\n{heading:<12}" + "".join(f"{name.title():>13}" for name in _COUNTS))
    for label, counts in rows.items():
        print(f"{label:<12}" + "".join(f"{counts[name]:>13,}" for name in _COUNTS))
