"""What a table was opened for. The core goes by a kind's fields, and never by which kind it is."""

from dataclasses import dataclass

from bot.runtime.clock import MINUTE


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # as stored
    counts: bool = True  # in the standings
    takes_room: bool = True  # towards its chat's limit of tables
    has_rematch: bool = False
    has_hints: bool = False
    open_to_all: bool = False  # it takes guests and spectators, and its chat is told of it
    starts_unasked: bool = False  # while its players may be looking elsewhere
    calls_players: bool = False  # they are told that it has started
    assigns_chats: bool = False  # its players are seated in threads or private chats that they did not choose
    against_bank: bool = False  # the bank stakes for the computers, and never calls a match off
    guided: bool = False  # every tap is taught, and it never stands between a player and a real game
    single_hand: bool = False  # it ends with its first hand, even one that decides no match
    absence_seconds: int = 10 * MINUTE  # how long it waits when everyone is away


FRIENDLY = Kind("friendly", has_rematch=True, has_hints=True, open_to_all=True)
