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


class TableOption(StrEnum):
    """What the host can change in the lobby."""

    MODE = "mode"
    PLAYERS = "players"
    HANDS = "hands"
    TUTE = "tute"
    ROOM = "room"
    PACE = "pace"
    HOUSE = "house"


def chosen(given: Mapping[str, Value], community: Community, *, solo: bool) -> Options:
    """A new table's options: those that were asked for, then the community's defaults, then the game's."""
    mode = community.mode or (Mode.HABANERO if solo else Mode.CLASSIC)
    if "mode" in given:
        mode = Mode(str(given["mode"]))
    elif "players" in given and given["players"] not in mode.player_counts:
        # A number of players alone picks the mode that is made for it.
        mode = next(m for m in Mode if given["players"] in m.player_counts)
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
    """The community, with a table's house rules and Tute call as defaults. Other games' rules stay."""
    mode, tute = options.mode, community.tute
    if options.rules.tute != usual_in(community, mode).tute:
        tute = None if options.rules.tute == mode.rules().tute else options.rules.tute
    return replace(community, tute=tute, house=community.house.difference(mode.house_rules) | options.house)


def modes_for(people: int) -> list[Mode]:
    """The games that leave a chair for every person seated."""
    return [mode for mode in map(Mode, MODE_NAMES) if max(mode.player_counts) >= people]


def settings_of(now: Options, option: TableOption, people: int, community: Community) -> dict[str, Options]:
    """The table's options after each setting of one, by its word in a button. None unseats a person."""
    match option:
        case TableOption.MODE:
            return {mode: _in_mode(now, mode, people, community) for mode in modes_for(people)}
        case TableOption.PLAYERS:
            return {str(n): replace(now, players=n) for n in now.mode.player_counts if n >= people}
        case TableOption.HANDS:
            return {str(n): replace(now, hands=n) for n in HANDS_TO_WIN}
        case TableOption.TUTE:
            switch = {"on": replace(now, tute=True), "off": replace(now, tute=False)}
            return switch if now.mode.allows_tute else {}
        case TableOption.ROOM:
            return {room: replace(now, room=room) for room in Room}
        case TableOption.PACE:
            return {pace: replace(now, pace=pace) for pace in Pace}
        case TableOption.HOUSE:
            return {
                house_setting(rule, on=on): replace(
                    now, house=now.house | {rule} if on else now.house - {rule}
                )
                for rule in now.mode.house_rules
                for on in (True, False)
            }


def house_setting(rule: HouseRule, *, on: bool) -> str:
    return f"{rule}-{'on' if on else 'off'}"


def _in_mode(now: Options, mode: Mode, people: int, community: Community) -> Options:
    """Switch to another game: its own defaults, but for the host's choices that suit it too."""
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
