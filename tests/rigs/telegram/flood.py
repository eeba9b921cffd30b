"""People play a Classic hand inside a group's flood limit, and what they see is measured."""

import asyncio
from dataclasses import dataclass, field

from bot.config import Config
from bot.ui.buttons import parse_button
from tests.rigs.live import free_port, hello_for, live_server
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
    seconds: float = 0  # from Start to the result, on the public table or on the pages
    floods: int = 0  # 429s
    blind_turns: int = 0  # a screen offered cards to play without showing the trick as it stood
    tricks_missed: int = 0  # by all players together: no picture of theirs ever showed it complete
    table_behind: int = 0  # the most tricks that the public table lagged
    longest_wait: float = 0  # from a move to the next player's screen
    stale: list = field(default_factory=list)  # for each card, how long its player's screen still offered it


async def trial(
    folder, server, *, private_chats=False, people=4, live=None, neighbours=0, thinking=THINKING, seed=0
):
    """`live` is "open" or "to open": the state of the players' pages when the hand starts."""
    sketcher, usual = Sketcher(), Config(folder)
    options = {"rate_limits": True, "ephemeral": not private_chats, "painter": sketcher}
    options |= {"computer_pause": usual.computer_pause, "onlookers_wait": usual.onlookers_wait}
    port = free_port()
    options |= {"public_url": f"http://127.0.0.1:{port}"} if live else {}
    async with open_stage(folder, seed, switches=SERVERS[server] | {"schema": False}, **options) as stage:
        if live:
            async with live_server(stage, port) as pages:
                return await _play_a_live_hand(
                    stage, pages, sketcher, people, thinking, pages_open=live == "open"
                )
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
    return await _finished(result, stage, started, players, tricks_seen)


async def _finished(result, stage, started, players, tricks_seen):
    result.seconds = stage.clock.now() - started
    result.floods = sum(call.status == 429 for call in stage.api.calls)
    # The result shows the last trick.
    result.tricks_missed = len({(p, trick) for p in players for trick in range(1, _TRICKS)} - tricks_seen)
    assert not any(seat.misses for seat in (await stored(stage, 1)).taken)
    return result


async def _play_a_live_hand(stage, server, sketcher, people, thinking, *, pages_open):
    """Unless their pages are open, as for a rematch, the time includes each player's way to theirs."""
    result, players, pages, asked = Trial(), await _sit_down(stage, people, start=False), {}, set()

    async def open_pages():
        for player in (player for player in players if player not in pages):
            if link := next((b.url for seen in player.sees() for b in seen.buttons if b.url), None):
                pages[player] = await server.page(**hello_for(link))
            elif player not in asked and any(seen.button("Live table") for seen in player.sees()):
                asked.add(player)
                await player.press("Live table")
        step = (await stored(stage, 1)).step
        if behind := [page for page in pages.values() if page.step != step]:
            await asyncio.sleep(0.12)  # the limit on a page's messages goes by the real clock
            for page in behind:
                await page.ping()

    for player in players if pages_open else ():
        await stage.advance(30)
        pages[player] = await server.seat(player, 1)
    await open_pages()
    await players[0].press("Start", board(stage))
    started = moved = stage.clock.now()
    since, tricks_seen, stale = None, set(), {}
    while not (table := await stored(stage, 1)).ending:
        now, hand = stage.clock.now(), table.match.hand
        assert now - started < 1200, "the hand never ended"
        await open_pages()
        if view := sketcher.view_in(_board(stage)):
            result.table_behind = max(result.table_behind, len(hand.tricks) - len(view.tricks))
        step = (await stored(stage, 1)).step
        tricks_seen |= {(player, len(hand.tricks)) for player, page in pages.items() if page.step == step}
        for page, (old, when) in list(stale.items()):
            if page.step != old:
                result.stale.append(now - when)
                del stale[page]
        # The last trick plays itself.
        mover = next((page for page in pages.values() if page.moves and len(page.cards) > 1), None)
        if mover and since is None:
            since, result.longest_wait = now, max(result.longest_wait, now - moved)
            result.blind_turns += mover.step != step
        if mover and now - since >= thinking:
            stale[mover], since, moved = (mover.step, now), None, now
            assert (await mover.press(mover.moves[0]["id"]))["ok"]
            await stage.settle()
        else:
            await stage.advance(TICK)
    for page in pages.values():
        await page.close()
    return await _finished(result, stage, started, players, tricks_seen)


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


async def _sit_down(stage, people, *, start=True):
    """As quickly as friends do, so that the hand starts with the minute's budget half spent."""
    players = [stage.person(name) for name in NAMES[:people]]
    await players[0].command("play", mode="classic", tute=False)
    for player in players[1:]:
        await stage.advance(2)
        await player.press("Join", board(stage))
    await stage.advance(2)
    if not stage.ephemeral:
        await players[0].open_link("?start=hand_1")
    if start:
        await players[0].press("Start", board(stage))
    return players
