"""A table's options: from a command, and from the lobby's buttons."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from bot.language.words import Refused
from bot.model.names import MODE_NAMES
from bot.model.options import Options, Pace, Value
from bot.model.rooms import Room
from bot.store.communities import Community
from engine.match import HANDS_TO_WIN
from engine.modes import Mode


class Dial(StrEnum):
    """An option that the host can turn in the lobby."""

    MODE = "mode"
    PLAYERS = "players"
    HANDS = "hands"
    TUTE = "tute"
    ROOM = "room"
    PACE = "pace"


def chosen(given: Mapping[str, Value], community: Community, *, solo: bool) -> Options:
    """What was asked for, then the community's defaults, then the bot's."""
    mode = community.mode or (Mode.HABANERO if solo else Mode.CLASSIC)
    if "mode" in given:
        mode = Mode(str(given["mode"]))
    elif "players" in given and given["players"] not in mode.player_counts:
        # A number of players alone picks the mode that is made for it.
        mode = next(
            m for m in (Mode.HABANERO, Mode.CLASSIC, Mode.CABRON) if given["players"] in m.player_counts
        )
    return Options(
        mode=mode,
        players=_checked(mode, int(given.get("players", mode.player_counts[0]))),
        hands=int(given.get("hands", community.hands or 1)),
        tute=bool(given.get("tute", community.tute is not False)),
        room=Room(str(given.get("room", Room.PASSPORT))),
        pace=Pace(str(given.get("pace", community.pace or Pace.NORMAL))),
    )


def settings_of(now: Options, dial: Dial, people: int) -> dict[str, Options]:
    """Each setting of a dial that leaves a chair for every person seated, by its word in a button."""
    match dial:
        case Dial.MODE:
            fitting = {mode: [n for n in Mode(mode).player_counts if n >= people] for mode in MODE_NAMES}
            return {
                m: replace(now, mode=Mode(m), players=counts[0]) for m, counts in fitting.items() if counts
            }
        case Dial.PLAYERS:
            return {str(n): replace(now, players=n) for n in now.mode.player_counts if n >= people}
        case Dial.HANDS:
            return {str(n): replace(now, hands=n) for n in HANDS_TO_WIN[:3]}
        case Dial.TUTE:
            return {"on": replace(now, tute=True), "off": replace(now, tute=False)}
        case Dial.ROOM:
            return {room: replace(now, room=room) for room in Room}
        case Dial.PACE:
            return {pace: replace(now, pace=pace) for pace in Pace}


def next_setting(now: Options, dial: Dial, people: int) -> str:
    """A button names the setting that it leads to, so a double tap turns the dial once."""
    settings = settings_of(now, dial, people)
    words, values = list(settings), [getattr(options, dial) for options in settings.values()]
    return words[(values.index(getattr(now, dial)) + 1) % len(words)]


def _checked(mode: Mode, players: int) -> int:
    if players not in mode.player_counts:
        raise Refused(
            "{mode} is played by {counts} players, not {players}.",
            mode=lambda w: w(MODE_NAMES[mode]),
            counts=lambda w: w.listed([str(count) for count in mode.player_counts], either=True),
            players=players,
        )
    return players
