"""People play a Classic hand inside a group's flood limit, and what they see is measured."""

from dataclasses import dataclass, field

from bot.ui.buttons import parse_button
from tests.rigs.play import NAMES, board, cards_on, move, playable
from tests.rigs.sketches import Sketcher
from tests.rigs.telegram.stage import open_stage
from tests.rigs.watching import stored

THINKING = 4.0
TICK = 0.25


@dataclass
class Trial:
    seconds: float = 0  # from Start to the result on the table
    floods: int = 0  # 429s
    blind_turns: int = 0  # a screen offered cards to play without showing the trick as it stood
    tricks_behind: int = 0  # the most, of any screen at any time
    longest_wait: float = 0  # from a move to the next player's screen
    stale: list = field(
        default_factory=list
    )  # for each card, how long its player's screen went on showing it


async def trial(folder, *, counted, private_chats=False, people=4, neighbours=0, seed=0):
    sketcher, result = Sketcher(), Trial()
    options = {
        "rate_limits": True,
        "computer_pause": 1.2,
        "ephemeral": not private_chats,
        "painter": sketcher,
    }
    async with open_stage(
        folder, seed, switches={"ephemerals_count": counted, "schema": False}, **options
    ) as stage:
        players = await _sit_down(stage, people)
        others = [await _open_another_table(stage, number) for number in range(neighbours)]
        started = moved = stage.clock.now()
        thinking_since, played = {}, {}
        while not _board(stage).button("Rematch"):
            now, hand = stage.clock.now(), (await stored(stage, 1)).match.hand
            assert now - started < 1200, "the hand never ended"
            for seen in (_board(stage), *(player.hand() for player in players)):
                view = sketcher.view_in(seen)
                shown = len(view.tricks) if view else 0 if len(hand.tricks) < 9 else len(hand.tricks)
                result.tricks_behind = max(result.tricks_behind, len(hand.tricks) - shown)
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
                elif now - since >= THINKING:
                    thinking_since[player], moved = (screen, None), now
                    played[player] = (screen, now)
                    assert await move(player), "a move was not confirmed at once"
                    break
            else:
                await stage.advance(TICK)
                await _others_play(stage, others)
        result.seconds = stage.clock.now() - started
        result.floods = sum(call.status == 429 for call in stage.api.calls)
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
        await players[0].press("private chat", board(stage))
    await players[0].press("Start", board(stage))
    return players
