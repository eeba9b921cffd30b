"""Seats opened from a chat: links and sessions, play beside people on buttons, and the limits."""

import asyncio
import json
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from adapters.web import page_socket, sockets
from bot.features.live.sessions import LINK_SECONDS, SESSION_SECONDS
from bot.ui.buttons import Verb, button_id
from tests.rigs import play
from tests.rigs.bare import open_stage
from tests.rigs.live import LivePage, free_port, hello_for, link_for, live_server, text_of

TABLE = 1


@pytest.fixture
async def server(tmp_path):
    """Ana and Bruno are playing Habanero. Ana moderates. A Mini App's data is the name of whom it is for."""
    port = free_port()
    async with open_stage(tmp_path, public_url=f"http://127.0.0.1:{port}") as stage:
        people = [stage.person("Ana", moderator=True), stage.person("<b>Bruno")]
        await play.start(stage, people, mode="habanero")
        vouched = {person.name: person.caller.person for person in people}
        async with live_server(stage, port, mini_app=vouched.get) as server:
            server.people = server.ana, server.bruno = people
            yield server


async def move_on(page, stage):
    answer = await page.press(page.moves[0]["id"])
    await stage.advance(0)
    return answer


async def test_a_link_is_private_works_once_and_is_stored_only_as_a_hash(server, caplog):
    link = await link_for(server.ana, TABLE)
    hello = hello_for(link)
    assert link.startswith(f"{server.url}#") and server.ana.reply.private
    page = await server.page(**hello)
    assert [card["id"] for card in page.cards] == [b.id for b in play.cards_on(server.ana.hand())]
    assert page.state["seats"][1]["name"] == "<b>Bruno"
    again = await server.page(**hello)
    assert "used or too old" in again.bye and not again.pushes
    with closing(sqlite3.connect(server.stage.database)) as db:
        stored = "".join(db.iterdump())
    for secret in (hello["link"], page.welcome["session"]):
        assert secret not in stored + caplog.text + str(server.stage.ever_public())


async def test_one_link_opened_twice_at_once_admits_one(server):
    hello = hello_for(await link_for(server.ana, TABLE))
    pages = await asyncio.gather(server.page(**hello), server.page(**hello))
    assert sorted(bool(page.pushes) for page in pages) == [False, True]


async def test_a_link_lasts_five_minutes_and_is_no_session_and_a_session_no_link(server):
    link = hello_for(await link_for(server.ana, TABLE))["link"]
    assert (await server.page(session=link)).bye
    server.stage.clock.step_wall_clock(LINK_SECONDS + 1)
    assert (await server.page(link=link)).bye
    session = (await server.seat(server.ana, TABLE)).welcome["session"]
    assert (await server.page(link=session)).bye
    assert (await server.page(session=session)).cards
    server.stage.clock.step_wall_clock(SESSION_SECONDS + 1)
    assert (await server.page(session=session)).bye


async def test_only_someone_with_a_seat_gets_a_link_or_sees_a_table(server):
    stage = server.stage
    carla = stage.person("Carla")
    assert await carla.forge(button_id(Verb.LIVE, TABLE), play.board(stage))
    assert not carla.private
    await carla.command("solo")
    page = await server.page(**hello_for(await link_for(carla, 2)) | {"table": TABLE})
    await page.show(TABLE)
    await page.ping()
    assert {push["table"] for push in page.pushes} == {2}
    assert (await page.press(play.cards_on(server.ana.hand())[0].id))["refused"]


async def test_with_no_address_there_is_no_link(tmp_path):
    async with open_stage(tmp_path) as stage:
        ana, _ = await play.start(stage, 2, mode="habanero")
        assert not ana.hand().button("Live table") and not play.board(stage).button("Live table")
        assert "switched off" in await ana.forge(button_id(Verb.LIVE, TABLE), ana.hand())


@pytest.mark.parametrize("by", ["a newer link", "forget", "a restore"])
async def test_a_session_is_ended(server, by):
    ana, club = server.ana, server.stage.club
    page = await server.seat(ana, TABLE)
    if by == "a newer link":
        await link_for(ana, TABLE)
    elif by == "forget":
        await ana.command("forget")
        await ana.press("Erase me")
    else:
        async with club.db.transaction() as tx:
            await club._features.restored(tx, True)
    await page.ping()
    assert page.closed and page.bye
    assert not (await server.page(session=page.welcome["session"])).pushes
    assert not club._sender.is_live(TABLE, ana.caller.person.id)


async def test_a_session_can_read_but_not_moderate_erase_or_prolong_itself(server):
    ana = server.ana
    await ana.command("forget")
    erase = ana.sees()[-1].button("Erase me").id
    await ana.command("settings")
    setting = ana.sees()[-1].buttons[0].id
    page = await server.seat(ana, TABLE)
    for pressed in (erase, setting, button_id(Verb.LIVE, TABLE), button_id(Verb.END, TABLE, "moderate")):
        assert (await page.press(pressed))["refused"], pressed
    assert page.state["kind"] == "play"
    assert "Ana" in text_of((await page.press(page.button("Profile")["id"]))["ok"]["page"]["text"])
    assert (await page.press(page.button("Rules")["id"]))["ok"]["page"]["buttons"]


async def test_a_mini_app_is_signed_in_as_whom_telegram_says_whatever_session_the_phone_has(server):
    anas = await server.page(init_data="Ana", table=TABLE)
    session = anas.welcome["session"]
    assert anas.state["seats"][0]["name"] == "Ana"
    assert (await server.page(init_data="Ana", session=session)).welcome["session"] == session
    assert (await server.page(init_data="<b>Bruno", session=session)).state["seats"][0]["name"] == "<b>Bruno"
    assert not (await server.page(init_data="altered", session=session)).pushes


@pytest.mark.slow
async def test_a_page_and_buttons_share_a_match_and_its_rematch_opens_in_the_same_page(server):
    stage, (ana, bruno) = server.stage, server.people
    page, chat_hand = await server.seat(ana, TABLE), ana.hand()
    while page.state["kind"] == "play":
        assert ana.hand() == chat_hand
        await (move_on(page, stage) if page.moves else play.move(bruno))
        await page.ping()
    assert all(
        now["from"] == before["step"] for before, now in zip(page.pushes, page.pushes[1:], strict=False)
    )
    assert page.pongs[-1] == page.step and play.finished(stage)
    await page.press(page.button("Rematch")["id"])
    assert page.state["kind"] == "page" and page.table == 2
    await stage.advance(0)
    await bruno.press("Join", play.board(stage))
    await page.until(lambda: page.cards)
    assert page.pushes[-1]["events"][0]["kind"] == "deal"


async def test_a_finished_page_follows_its_player_to_a_table_that_began_elsewhere(server):
    page = await server.seat(server.ana, TABLE)
    ((_, leave),) = (await page.press(page.button("Give up")["id"]))["ok"]["page"]["buttons"]
    await page.press(leave["id"])
    assert page.state["kind"] == "result"
    await server.ana.command("solo")
    await page.until(lambda: page.table == 2 and page.cards)
    assert (await server.page(session=page.welcome["session"], table=TABLE)).table == 2


async def test_anyone_changes_between_page_and_chat_in_mid_trick(server):
    stage, first = server.stage, play.in_turn(server.people)
    (second,) = set(server.people) - {first}
    page = await server.seat(second, TABLE)
    await play.move(first)
    await page.until(lambda: page.playable)
    assert not play.playable(second.hand())
    await page.ping(visible=False)
    await stage.advance(0)
    assert play.playable(second.hand())
    await stage.advance(16)
    assert second.id in stage.public()[-1].mentions
    await play.move(second)
    await page.ping(visible=True)
    assert [event["kind"] for event in page.pushes[-1]["events"]] == ["play", "trick", "draw", "draw"]


async def test_two_tabs_stay_live_and_the_first_press_wins(server):
    one = await server.seat(mover := play.in_turn(server.people), TABLE)
    two = await server.page(session=one.welcome["session"])
    answers = await asyncio.gather(one.press(one.playable[0]["id"]), two.press(two.playable[1]["id"]))
    assert sorted("ok" in answer for answer in answers) == [False, True]
    assert one.state == two.state and len(one.cards) == 7
    await one.close()
    await two.ping()
    assert server.stage.club._sender.is_live(TABLE, mover.caller.person.id)


async def test_a_phrase_shows_at_once_on_the_other_page(server):
    ana, bruno = await server.seat(server.ana, TABLE), await server.seat(server.bruno, TABLE)
    await ana.press(ana.button("Vamos")["id"])
    (event,) = await bruno.until(lambda: bruno.pushes[-1]["events"])
    assert (event["seat"], event["text"]) == (1, "¡Vamos!")


async def test_the_clock_runs_out_on_a_page_and_any_card_takes_the_seat_back(server):
    stage, mover = server.stage, play.in_turn(server.people)
    (other,) = set(server.people) - {mover}
    page = await server.seat(mover, TABLE)
    assert page.pushes[-1]["clock"] == {"left": 90_000, "total": 90_000}
    while "missed two" not in text_of(page.state["notes"]):
        await (stage.advance(91) if page.moves else play.move(other))
        await page.ping()
    assert "Welcome back" in (await page.press(page.cards[0]["id"]))["ok"]["notice"]


async def test_a_session_outlives_a_restart(server):
    before = await server.seat(server.ana, TABLE)
    await server.stop()
    await server.stage.restart()
    await server.start()
    after = await server.page(session=before.welcome["session"])
    assert before.closed and after.state == before.state and not after.pushes[0]["events"]


async def test_a_page_of_another_release_reloads_without_spending_its_link(server):
    hello = hello_for(await link_for(server.ana, TABLE))
    assert (await server.page(**hello, release="older")).told_to_reload
    assert (await server.page(**hello)).cards


async def test_another_origin_is_refused_and_the_policy_is_strict(server):
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await server.http.ws_connect(f"{server.url}socket", origin=origin)
    async with server.http.get(server.url) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    async with server.http.post(f"{server.url}api/command", json={"name": "solo"}) as response:
        assert response.status == 404


@pytest.mark.parametrize(
    "bad",
    [
        *("", "[]", "{", "[" * 3000, '{"n": 1}', '{"n": -1, "press": "x"}', '{"show": "1"}'),
        *(json.dumps({"show": 10**30}), r'{"n": 1, "press": "\ud800"}', b"bytes"),
        json.dumps({"n": 1, "press": "x" * sockets.MAX_MESSAGE_BYTES}),
    ],
    ids=lambda bad: str(bad)[:16],
)
async def test_a_message_that_is_malformed_or_too_long_drops_its_page(server, bad):
    page = await server.seat(server.ana, TABLE)
    await (page.connection.send_bytes if isinstance(bad, bytes) else page.connection.send_str)(bad)
    await page.until(lambda: page.closed)


async def test_pings_are_answered_while_a_slow_press_is_worked_on(server, monkeypatch):
    page, club, release = await server.seat(server.ana, TABLE), server.stage.club, asyncio.Event()
    press = club.press

    async def slow_press(*arguments):
        await release.wait()
        return await press(*arguments)

    monkeypatch.setattr(club, "press", slow_press)
    answer = asyncio.create_task(page.press(page.button("Rules")["id"]))
    await asyncio.sleep(0)
    await page.ping()
    assert page.pongs and not answer.done()
    release.set()
    assert (await answer)["ok"]["page"]


async def test_a_flood_drops_its_page(server):
    page = await server.seat(server.ana, TABLE)
    object.__setattr__(server.stage.club.config, "rate_limits", True)
    for _ in range(10 * sockets.MESSAGES_A_SECOND):
        await page.connection.send_json({"ping": True, "visible": True})
    await page.until(lambda: page.closed)
    assert len(page.pongs) < 5 * sockets.MESSAGES_A_SECOND


async def test_the_oldest_tab_gives_way_and_so_do_connections_that_never_sign_in(server, monkeypatch):
    first = await server.seat(server.ana, TABLE)
    later = [await server.page(session=first.welcome["session"]) for _ in range(sockets.TABS_A_PERSON)]
    assert "too many tabs" in await first.until(lambda: first.bye)
    monkeypatch.setattr(sockets, "MOST_STRANGERS", 2)
    silent = [LivePage(await server.http.ws_connect(f"{server.url}socket")) for _ in range(3)]
    await silent[0].until(lambda: silent[0].closed)
    assert (await server.seat(server.bruno, TABLE)).cards
    assert not any(page.closed for page in later)


async def test_past_the_most_pages_a_connection_is_refused(server, monkeypatch):
    await server.stop()
    monkeypatch.setattr("adapters.web.service.MOST_PAGES", 1)
    await server.start()
    await server.seat(server.ana, TABLE)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await server.seat(server.bruno, TABLE)


async def test_a_page_that_falls_silent_gives_its_player_back_to_the_chat(server, monkeypatch):
    monkeypatch.setattr(sockets, "SILENT_SECONDS", 0.05)
    page = await server.seat(server.ana, TABLE)
    await page.until(lambda: page.closed)
    assert not server.stage.club._sender.is_live(TABLE, server.ana.caller.person.id)


async def test_a_page_that_stops_reading_holds_up_nobody_and_is_dropped(server, monkeypatch):
    mover = play.in_turn(server.people)
    (other,) = set(server.people) - {mover}
    stuck = await server.seat(other, TABLE)
    quick = await server.seat(mover, TABLE)
    send, waiting = aiohttp.web.WebSocketResponse.send_frame, asyncio.Event()

    async def send_unless_full(socket, data, kind):
        """As when the other player's buffers are full."""
        if b'"mine":true' in data:
            waiting.set()
            await asyncio.Event().wait()
        await send(socket, data, kind)

    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_frame", send_unless_full)
    monkeypatch.setattr(page_socket, "SEND_SECONDS", 1)
    assert "ok" in await quick.press(quick.playable[0]["id"])
    assert waiting.is_set() and not stuck.closed
    await stuck.until(lambda: stuck.closed)
    await server.stage.advance(0)
    assert play.playable(other.hand())
