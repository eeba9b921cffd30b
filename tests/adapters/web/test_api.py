from dataclasses import asdict

import aiohttp
import pytest
import pytest_asyncio

from adapters.errors import PlatformError
from adapters.web.service import serve
from bot.features.teaching.rulebook.pages import rules_page
from bot.language.text import plain
from bot.model.options import Options
from engine.modes import Mode
from engine.rules import HouseRule
from tests.adapters.web.hands import can_sing
from tests.rigs.live import LivePage, text_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOLO = {"name": "solo", "options": {"mode": "classic", "level": "easy"}}


class Tab:
    def __init__(self, http):
        self.http = http

    async def get(self, path, **arguments):
        async with self.http.get(f"/api/{path}", raise_for_status=True, **arguments) as response:
            return await response.json()

    async def post(self, path, **body):
        async with self.http.post(f"/api/{path}", json=body, raise_for_status=True) as response:
            return await response.json()

    async def page(self, **hello):
        return await LivePage.open(self.http, "/", **hello)


@pytest_asyncio.fixture(loop_scope="session")
async def tab(practice):
    async with aiohttp.ClientSession(practice.url, connector=aiohttp.TCPConnector(force_close=True)) as http:
        yield Tab(http)


async def test_the_page_listens_on_loopback_and_starts_with_no_table(practice, tab):
    assert practice.url == f"http://127.0.0.1:{practice.port}/"
    assert (await tab.page()).state is None
    assert (await tab.get("menu"))["live"] == []


async def test_a_match_starts_at_the_slowest_pace_and_is_dealt_on_the_page(practice, tab):
    page = await tab.page()
    reply = await tab.post("command", **SOLO)
    await page.show(reply["table"])
    await page.until(lambda: page.playable)
    assert page.pushes[1]["events"][0]["kind"] == "deal"
    assert len(page.cards) == 10
    (table,) = await practice.club.live_tables("web", "practice")
    assert table.slow and (await tab.get("menu"))["live"] == ["friendly"]


@pytest.mark.slow
async def test_a_page_has_a_real_picture(tab):
    reply = await tab.post("command", name="rules")
    assert reply["page"]["picture"].startswith("data:image/png;base64,iVBORw0KGgo")


async def test_the_rules_are_those_of_the_match_that_deal_would_start(practice, tab):
    await practice.seat_at(can_sing(Mode.GUINOTE))
    for players, tute, hands in [(2, True, 1), (4, False, 3)]:
        form = {"mode": "guinote", "players": players, "tute": tute, "hands": hands}
        page = (await tab.post("press", id="page:rules", options=form))["page"]
        wanted = rules_page(practice.club.languages["en"], Options(Mode.GUINOTE, players, hands, tute), 0)
        assert text_of(page["text"]) == plain(wanted.text)
        assert [b["id"] for b in page["buttons"][-1]] == [b.id for b in wanted.buttons[-1]]


async def test_deal_asks_before_it_gives_up_a_match_and_its_answer_gives_up_no_other(practice, tab):
    await practice.seat_at(can_sing())
    playing = (await practice.table()).id
    ((_, sure),) = (await tab.post("press", id="page:deal"))["page"]["buttons"]
    assert (await practice.table()).id == playing
    dealt = (await tab.post("press", id=sure["id"]))["table"]
    assert (await practice.table()).id == dealt != playing
    assert (await tab.post("press", id=sure["id"]))["page"]
    assert (await practice.table()).id == dealt


@pytest.mark.slow
async def test_every_choice_that_the_form_offers_starts_a_match_that_has_it(practice, tab):
    form = (await tab.get("menu"))["form"]
    for field in form:
        # A match's lengths come once for each way of naming them.
        for value, choice in {choice["value"]: choice for choice in field["choices"]}.items():
            options = {"mode": choice["modes"][-1], field["name"]: value}
            assert not (await tab.post("press", id="page:deal", options=options))["refused"]
            table = await practice.table()
            has = asdict(table.options) | {rule: rule in table.options.house for rule in HouseRule}
            assert (has | {"level": table.taken[1].level})[field["name"]] == value
            await tab.post("command", name="leave")
    assert {field["name"] for field in form} == {"mode", "players", "hands", "tute", "level", *HouseRule}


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
    page = await tab.page()
    card, *_ = await page.until(lambda: page.playable)
    first, second = await page.press(card["id"]), await page.press(card["id"])
    assert "ok" in first and second["refused"]


async def test_a_button_of_an_old_match_leaves_the_new_one_on_screen(practice, tab):
    await tab.post("command", **SOLO)
    page = await tab.page()
    old, *_ = await page.until(lambda: page.playable)
    await tab.post("command", name="leave")
    await page.until(lambda: page.state["kind"] == "result")
    await tab.post("command", **SOLO)
    await page.until(lambda: page.playable)
    assert (await page.press(old["id"]))["refused"]
    assert page.table == (await practice.table()).id


@pytest.mark.slow
async def test_a_match_goes_on_after_a_restart(practice, tab):
    await tab.post("command", **SOLO)
    before = await tab.page()
    card, *_ = await before.until(lambda: before.playable)
    await practice.stop()
    await practice.start()
    after = await tab.page()
    assert after.state == before.state and after.pushes[0]["events"] == []
    assert "ok" in await after.press(card["id"])


@pytest.mark.slow
async def test_a_finished_table_comes_back_after_a_restart(practice, tab):
    await tab.post("command", name="solo")
    await tab.post("command", name="leave")
    before = await tab.page()
    await practice.stop()
    await practice.start()
    after = await tab.page()
    assert after.state == before.state and after.button("Rematch")


async def test_an_unnamed_player_is_a_guest_in_the_language_of_the_moment(tab):
    await tab.post("command", name="solo")
    assert (await tab.page()).state["seats"][0]["name"] == "Guest"
    await tab.post("keep", language="es")
    page = await tab.page()
    assert page.state["seats"][0]["name"] == "Invitado" and "Guest" not in str(page.state)
    await tab.post("command", name="leave")
    await page.until(lambda: page.state["kind"] == "result")
    assert "Invitado" in str(page.state) and "Guest" not in str(page.state)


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
    read = await tab.http.get("/api/menu", headers=headers)
    played = await tab.http.post("/api/command", json=SOLO, headers=headers)
    assert (read.status, played.status) == (403, 403)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await tab.http.ws_connect("/socket", headers=headers)
    assert not (await tab.get("menu"))["live"]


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
    assert not (await tab.get("menu"))["live"]


async def test_a_port_that_is_taken_is_named(practice):
    with pytest.raises(PlatformError, match=f"can't use port {practice.port}"):
        await serve(practice.club, port=practice.port, announce=print)
