"""A table's options: from a command, and from the lobby's buttons."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from bot.language.words import Refused
from bot.model.names import MODE_NAMES, mode_name
from bot.model.options import Options, Pace, Value
from bot.model.rooms import Room
from bot.store.communities import Community
from engine.modes import Mode
from engine.rules import HANDS_TO_WIN, Counted, HouseRule

# The lobby's own button goes round Tute proper. The rest of the family is on the page of games.
_ON_THE_DIAL = (Mode.CLASSIC, Mode.HABANERO, Mode.CABRON, Mode.CABRERO)


class Dial(StrEnum):
    """An option that the host can turn in the lobby."""

    MODE = "mode"
    PLAYERS = "players"
    HANDS = "hands"
    TUTE = "tute"
    ROOM = "room"
    PACE = "pace"
    HOUSE = "house"


def chosen(given: Mapping[str, Value], community: Community, *, solo: bool) -> Options:
    """What was asked for, then the community's defaults, then the game's."""
    mode = community.mode or (Mode.HABANERO if solo else Mode.CLASSIC)
    if "mode" in given:
        mode = Mode(str(given["mode"]))
    elif "players" in given and given["players"] not in mode.player_counts:
        # A number of players alone picks the mode that is made for it.
        mode = next(m for m in _ON_THE_DIAL if given["players"] in m.player_counts)
    usual = usual_in(community, mode)
    return replace(
        usual,
        players=_checked(mode, int(given.get("players", usual.players))),
        hands=int(given.get("hands", usual.hands)),
        tute=bool(given.get("tute", usual.tute)) and mode.allows_tute,
        room=Room(str(given.get("room", usual.room))),
        pace=Pace(str(given.get("pace", usual.pace))),
    )


def usual_in(community: Community, mode: Mode) -> Options:
    """A game with the community's defaults, as far as they suit it."""
    usual = Options.usual(mode)
    length = community.hands if _count_alike(mode, community.mode or Mode.CLASSIC) else None
    return replace(
        usual,
        hands=length or usual.hands,
        tute=mode.rules(tute=community.tute).tute,
        pace=community.pace or usual.pace,
        house=community.house.intersection(mode.house_rules),
    )


def adopting(community: Community, options: Options) -> Community:
    """With a table's house rules and Tute call as its defaults. Rules that this game lacks stay."""
    mode, tute = options.mode, community.tute
    if options.rules.tute != usual_in(community, mode).tute:
        tute = None if options.rules.tute == mode.rules().tute else options.rules.tute
    return replace(community, tute=tute, house=community.house.difference(mode.house_rules) | options.house)


def modes_for(people: int) -> list[Mode]:
    """The games that leave a chair for every person seated."""
    return [mode for mode in map(Mode, MODE_NAMES) if max(mode.player_counts) >= people]


def settings_of(now: Options, dial: Dial, people: int, community: Community) -> dict[str, Options]:
    """Each setting of a dial that leaves a chair for every person seated, by its word in a button."""
    match dial:
        case Dial.MODE:
            return {mode: _in_mode(now, mode, people, community) for mode in modes_for(people)}
        case Dial.PLAYERS:
            return {str(n): replace(now, players=n) for n in now.mode.player_counts if n >= people}
        case Dial.HANDS:
            return {str(n): replace(now, hands=n) for n in HANDS_TO_WIN}
        case Dial.TUTE:
            switch = {"on": replace(now, tute=True), "off": replace(now, tute=False)}
            return switch if now.mode.allows_tute else {}
        case Dial.ROOM:
            return {room: replace(now, room=room) for room in Room}
        case Dial.PACE:
            return {pace: replace(now, pace=pace) for pace in Pace}
        case Dial.HOUSE:
            return {
                house_setting(rule, on=on): replace(
                    now, house=now.house | {rule} if on else now.house - {rule}
                )
                for rule in now.mode.house_rules
                for on in (True, False)
            }


def house_setting(rule: HouseRule, *, on: bool) -> str:
    return f"{rule}-{'on' if on else 'off'}"


def next_setting(now: Options, dial: Dial, people: int) -> str:
    """A button names the setting that it leads to, so a double tap turns the dial once."""
    rounds: dict[Dial, list[object]] = {
        Dial.MODE: [mode for mode in modes_for(people) if mode in _ON_THE_DIAL],
        Dial.PLAYERS: [n for n in now.mode.player_counts if n >= people],
        Dial.HANDS: [*HANDS_TO_WIN],
        Dial.ROOM: [*Room],
        Dial.PACE: [*Pace],
    }
    values, value = rounds[dial], getattr(now, dial)
    return str(values[(values.index(value) + 1) % len(values) if value in values else 0])


def _in_mode(now: Options, mode: Mode, people: int, community: Community) -> Options:
    """Another game starts from its own defaults, but for what the host has chosen that suits it too."""
    if mode is now.mode:
        return now
    before, usual = usual_in(community, now.mode), usual_in(community, mode)
    return replace(
        now,
        mode=mode,
        players=next(n for n in mode.player_counts if n >= people),
        hands=now.hands if _count_alike(mode, now.mode) else usual.hands,
        tute=usual.tute if now.tute == before.tute else now.tute and mode.allows_tute,
        house=now.house.intersection(mode.house_rules) | usual.house.difference(now.mode.house_rules),
    )


def _count_alike(one: Mode, other: Mode) -> bool:
    """Whether a number makes a match of about the same length in both: three hands are not three rounds."""
    counted = {one.rules().counted, other.rules().counted}
    return len(counted) == 1 or counted == {Counted.HANDS_WON, Counted.HANDS_LOST}


def _checked(mode: Mode, players: int) -> int:
    if players not in mode.player_counts:
        raise Refused(
            "{mode} is played by {counts} players, not {players}.",
            mode=lambda w: mode_name(w, mode),
            counts=lambda w: w.listed([str(count) for count in sorted(mode.player_counts)], either=True),
            players=players,
        )
    return players
