import asyncio
import base64
from dataclasses import asdict

import aiohttp
import pytest
import pytest_asyncio

from adapters.errors import PlatformError
from adapters.web.service import serve
from bot.model.people import PersonId
from engine.rules import HouseRule
from tests.adapters.web.hands import can_sing
from tests.rigs.stage import shared_painter

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOLO = {"name": "solo", "options": {"mode": "classic", "level": "easy"}}


def buttons(screen):
    return [button for row in screen["buttons"] for button in row]


def legal(screen):
    return [button for button in buttons(screen) if button["tone"] == "blue"]


def text(screen):
    return "".join(span["text"] for span in screen["text"])


class Tab:
    def __init__(self, http):
        self.http = http

    async def get(self, path, **arguments):
        async with self.http.get(f"/api/{path}", raise_for_status=True, **arguments) as response:
            return await response.json()

    async def post(self, path, **body):
        async with self.http.post(f"/api/{path}", json=body, raise_for_status=True) as response:
            return await response.json()

    async def screen_with(self, wanted):
        table = await self.get("table")
        async with asyncio.timeout(10):
            while not (table["screen"] and wanted(table["screen"])):
                table = await self.get("table", params={"seen": table["version"]})
        return table["screen"]


@pytest_asyncio.fixture(loop_scope="session")
async def tab(practice):
    async with aiohttp.ClientSession(practice.url, connector=aiohttp.TCPConnector(force_close=True)) as http:
        yield Tab(http)


async def test_the_page_listens_on_loopback_and_starts_with_no_table(practice, tab):
    assert practice.url == f"http://127.0.0.1:{practice.port}/"
    await tab.post("resume")
    assert await tab.get("table") == {
        "version": "none",
        "playing": False,
        "screen": None,
        "live": [],
        "kind": None,
    }


async def test_a_match_starts_at_the_slowest_pace_with_a_real_picture(practice, tab):
    await tab.post("command", **SOLO)
    screen = await tab.screen_with(legal)
    assert base64.b64decode(screen["picture"].partition(",")[2]).startswith(b"\x89PNG")
    (table,) = await practice.club.live_tables("web", "practice")
    assert table.slow


async def test_every_choice_that_the_form_offers_starts_a_match_that_has_it(practice, tab, monkeypatch):
    monkeypatch.setattr(shared_painter(), "paint", lambda scene: b"")
    form = (await tab.get("menu"))["form"]
    for field in form:
        # A match's lengths come once for each way of naming them.
        for value, choice in {choice["value"]: choice for choice in field["choices"]}.items():
            options = {"mode": choice["modes"][-1], field["name"]: value}
            assert not (await tab.post("press", id="page:deal", options=options))["refused"]
            table = await practice.table()
            has = asdict(table.options) | {rule: rule in table.options.house for rule in HouseRule}
            assert (has | {"level": table.taken[1].level})[field["name"]] == value
    assert {field["name"] for field in form} == {"mode", "players", "hands", "tute", "level", *HouseRule}


async def test_the_cards_come_first_and_in_the_order_of_their_spots(practice, tab):
    await practice.seat_at(can_sing())
    await tab.post("resume")
    screen = await tab.screen_with(legal)
    parts = [button["part"] for button in buttons(screen)]
    assert parts[: len(screen["spots"])] == ["cards"] * 8 and parts[8] == "calls"


@pytest.mark.parametrize(
    "pressed", ["page:", "page:nonsense", "page:back:daily", "page:back:x", "page:ladder:x", "page:give-up"]
)
async def test_a_button_that_the_page_never_offered_is_refused(tab, pressed):
    assert (await tab.post("press", id=pressed))["notice"] == "I don't know that button."


async def test_the_browsers_language_is_used_until_another_is_chosen(tab):
    asks = {"Accept-Language": "ca,es-ES;q=0.9,en;q=0.8"}
    assert (await tab.get("menu", headers=asks))["labels"]["rules"] == "Reglas"
    assert (await tab.get("menu", headers=asks, params={"language": "fr"}))["labels"]["rules"] == "Règles"


async def test_a_second_tap_on_a_card_is_refused_with_a_reason(tab):
    await tab.post("command", **SOLO)
    card = legal(await tab.screen_with(legal))[0]
    first, second = await tab.post("press", id=card["id"]), await tab.post("press", id=card["id"])
    assert not first["refused"]
    assert second["refused"] and second["notice"]


async def test_a_button_of_an_old_match_leaves_the_new_one_on_screen(practice, tab):
    await tab.post("command", **SOLO)
    old = legal(await tab.screen_with(legal))[0]
    await tab.post("command", name="leave")
    await tab.post("command", **SOLO)
    assert (await tab.post("press", id=old["id"]))["refused"]
    (table,) = await practice.club.live_tables("web", "practice")
    assert practice.club.window_of(table.id, PersonId("web", "player"))


async def test_a_match_goes_on_after_a_restart(practice, tab):
    await tab.post("command", **SOLO)
    before = await tab.screen_with(legal)
    await practice.stop()
    await practice.start()
    after = await tab.screen_with(legal)
    assert after["buttons"] == before["buttons"]
    assert not (await tab.post("press", id=legal(before)[0]["id"]))["refused"]


async def test_a_finished_table_comes_back_after_a_restart(practice, tab):
    await tab.post("command", name="solo")
    await tab.post("command", name="leave")
    before = await tab.screen_with(lambda screen: "Rematch" in str(buttons(screen)))
    await practice.stop()
    await practice.start()
    await tab.post("resume")
    assert text(await tab.screen_with(buttons)) == text(before)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example", "Origin": "http://localhost.rebound.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
async def test_another_origin_can_neither_read_nor_play(tab, headers):
    read = await tab.http.get("/api/table", headers=headers)
    played = await tab.http.post("/api/command", json=SOLO, headers=headers)
    assert (read.status, played.status) == (403, 403)
    assert not (await tab.get("table"))["playing"]


async def test_a_link_from_elsewhere_opens_the_page_but_nothing_can_frame_it(tab):
    response = await tab.http.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status == 200
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


async def test_a_bad_request_is_told_what_is_wrong(tab):
    for kind, body, status, reason in [
        ("text/plain", '{"name": "solo"}', 415, "application/json"),
        ("application/json", "{", 400, "JSON object"),
        ("application/json", "[" * 2000, 400, "JSON object"),
        ("application/json", r'{"name": "solo", "player": "\ud800"}', 400, "JSON object"),
        ("application/json", '{"name": 3}', 400, "name: must be text"),
        ("application/json", '{"name": "forget"}', 400, "name: must be one of"),
        ("application/json", '{"name": "solo", "options": {"hands": []}}', 400, "options:"),
        ("application/json", '{"name": "solo", "options": {"hands": 9}}', 200, "must be one of: 1, 2, 3"),
        ("application/json", " " * 5000, 413, "4096"),
    ]:
        response = await tab.http.post("/api/command", data=body, headers={"Content-Type": kind})
        assert response.status == status
        assert reason in await response.text()
    assert not (await tab.get("table"))["playing"]


async def test_a_port_that_is_taken_is_named(practice):
    with pytest.raises(PlatformError, match=f"can't use port {practice.port}"):
        await serve(practice.club, port=practice.port, announce=print)
