"""People play a Classic hand inside a group's flood limit, and what they see is measured."""

from dataclasses import dataclass, field

from bot.config import Config
from bot.ui.buttons import parse_button
from tests.rigs.play import NAMES, board, cards_on, move, playable
from tests.rigs.sketches import Sketcher
from tests.rigs.telegram.stage import open_stage
from tests.rigs.watching import stored

THINKING = 4.0
TICK = 0.25
_TRICKS = 10
# The last of these is the server that sleeps through short flood waits instead of refusing.
SERVERS = {
    "free": {"ephemerals_count": False},
    "counting": {"ephemerals_count": True},
    "delaying": {"ephemerals_count": True, "sleeps_through": 8},
}


@dataclass
class Trial:
    seconds: float = 0  # from Start to the result on the table
    floods: int = 0  # 429s
    blind_turns: int = 0  # a screen offered cards to play without showing the trick as it stood
    tricks_missed: int = 0  # by all players together: no picture of theirs ever showed it complete
    table_behind: int = 0  # the most tricks that the public table lagged
    longest_wait: float = 0  # from a move to the next player's screen
    stale: list = field(default_factory=list)  # for each card, how long its player's screen still offered it


async def trial(folder, server, *, private_chats=False, people=4, neighbours=0, thinking=THINKING, seed=0):
    sketcher, usual = Sketcher(), Config(folder)
    options = {"rate_limits": True, "ephemeral": not private_chats, "painter": sketcher}
    options |= {"computer_pause": usual.computer_pause, "onlookers_wait": usual.onlookers_wait}
    async with open_stage(folder, seed, switches=SERVERS[server] | {"schema": False}, **options) as stage:
        return await _play_a_hand(stage, sketcher, people, neighbours, thinking)


async def _play_a_hand(stage, sketcher, people, neighbours, thinking):
    result, players = Trial(), await _sit_down(stage, people)
    others = [await _open_another_table(stage, number) for number in range(neighbours)]
    started = moved = stage.clock.now()
    thinking_since, played, tricks_seen = {}, {}, set()
    while not _board(stage).button("Rematch"):
        now, hand = stage.clock.now(), (await stored(stage, 1)).match.hand
        assert now - started < 1200, "the hand never ended"
        if view := sketcher.view_in(_board(stage)):
            result.table_behind = max(result.table_behind, len(hand.tricks) - len(view.tricks))
        tricks_seen |= {(p, len(view.tricks)) for p in players if (view := sketcher.view_in(p.hand()))}
        for player, (screen, when) in list(played.items()):
            if player.hand() != screen:
                result.stale.append(now - when)
                del played[player]
        for player in players:
            screen, (pressed, since) = player.hand(), thinking_since.get(player, (None, None))
            if not playable(screen) or (screen == pressed and since is None):
                continue  # not their turn, or the toast has told them that they have played
            if len(cards_on(screen)) == 1 and not sketcher.view_in(screen).stock:
                continue  # the last trick plays itself
            result.blind_turns += sketcher.view_in(screen).moves != hand.moves
            if since is None:
                thinking_since[player] = (None, now)
                result.longest_wait = max(result.longest_wait, now - moved)
            elif now - since >= thinking:
                thinking_since[player], moved = (screen, None), now
                played[player] = (screen, now)
                assert await move(player), "a move was not confirmed at once"
                break
        else:
            await stage.advance(TICK)
            await _others_play(stage, others)
    result.seconds = stage.clock.now() - started
    result.floods = sum(call.status == 429 for call in stage.api.calls)
    # The result shows the last trick.
    result.tricks_missed = len({(p, trick) for p in players for trick in range(1, _TRICKS)} - tricks_seen)
    assert not any(seat.misses for seat in (await stored(stage, 1)).taken)
    return result


def _board(stage):
    """The first table's, whose buttons name it."""
    boards = (seen for seen in reversed(stage.public()) if seen.picture)
    return next(seen for seen in boards if parse_button(seen.buttons[0].id)[1][0] == "1")


async def _open_another_table(stage, number):
    person = stage.person(f"Neighbour {number}")
    await person.in_private().type("/start")
    await person.command("solo", mode="habanero", hands=3)
    return person


async def _others_play(stage, others):
    if stage.clock.now() % THINKING < TICK:
        for person in others:
            if playable(person.hand()):
                await move(person)


async def _sit_down(stage, people):
    """As quickly as friends do, so that the hand starts with the minute's budget half spent."""
    players = [stage.person(name) for name in NAMES[:people]]
    await players[0].command("play", mode="classic", tute=False)
    for player in players[1:]:
        await stage.advance(2)
        await player.press("Join", board(stage))
    await stage.advance(2)
    if not stage.ephemeral:
        await players[0].open_link("?start=hand_1")
    await players[0].press("Start", board(stage))
    return players
