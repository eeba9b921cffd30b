"""What the practice page offers, in real Chromium."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.features.ladder.rules import LADDER
from bot.model.rooms import Room
from bot.runtime.thinking import Thinker
from engine.modes import Mode
from engine.players.teaching import Slip, SlipKind
from engine.record import replay
from engine.rules import HouseRule
from tests.adapters.web.hands import can_sing, won_but_for_a_card
from tests.adapters.web.visitor import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

NAME = "<img src=x><b>&amp;"


async def test_a_newcomer_sees_every_game_claims_chips_once_and_has_tute_at_one_tap(visitor, practice):
    await visitor.arrive()
    assert await visitor.cannot_see("nav > *, #start button, .as-games label") == []
    games = visitor.page.locator(".as-games label")
    await expect(games).to_have_count(len(Mode))
    await expect(games.filter(has_text="Brisca")).to_contain_text("For 2, 3, or 4the simplest")
    await visitor.tap("Daily chips")
    await expect(visitor.remark).to_contain_text("You now have 1,200")
    assert await visitor.cannot_see("#notice, #start button") == []
    await visitor.tap("Daily chips")
    await expect(visitor.remark).to_contain_text("You have had today's chips")
    await visitor.tap("Deal the cards")
    await expect(visitor.playable.first).to_be_visible()
    assert (await practice.table()).options.mode is Mode.HABANERO


async def test_the_first_load_is_under_150_kb(visitor):
    await visitor.arrive(can_sing())
    await visitor.page.evaluate("document.fonts.ready")
    loaded = await visitor.page.evaluate(
        "performance.getEntries().filter(e => e.encodedBodySize).map(e => e.toJSON())"
    )
    sizes = {entry["name"]: entry["encodedBodySize"] for entry in loaded if entry["name"].startswith("http")}
    assert any("deck.json" in name for name in sizes) and any("woff2" in name for name in sizes)
    print(sum(sizes.values()), "bytes")
    assert sum(sizes.values()) < 150_000


async def test_the_lesson_the_daily_deal_and_a_match_wait_for_each_other(visitor, practice):
    await visitor.arrive()
    await visitor.tap("New to these cards?")
    await visitor.tap("Start the lesson")
    await expect(visitor.notes).to_contain_text("🎓 1/")
    await visitor.move(visitor.playable)
    await expect(visitor.notes).to_contain_text("🎓 2/")
    await visitor.from_menu("Games")
    await expect(visitor.button("New to these cards?")).to_be_hidden()
    await visitor.tap("Today's deal")
    await expect(visitor.notes).to_contain_text("Daily deal")
    await visitor.from_menu("Games")
    await visitor.tap("Deal the cards")
    await expect(visitor.cards).to_have_count(8)
    await expect(visitor.notes).to_be_hidden()
    await visitor.from_menu("Games")
    await visitor.tap("Learn to play")
    await expect(visitor.notes).to_contain_text("🎓 2/")
    assert await visitor.cannot_see(".dock .remark") == []
    await expect(visitor.remark).to_contain_text("where you left it")  # a toast

    await practice.stop()
    await practice.start()
    await visitor.arrive()
    await expect(visitor.notes).to_contain_text("🎓 2/")
    await visitor.from_menu("Games")
    await visitor.tap("Back to the table")
    await expect(visitor.cards).to_have_count(8)
    await expect(visitor.notes).to_be_hidden()


@pytest.mark.parametrize("game", ["Habanero", "Brisca", "Guiñote"])
async def test_a_guided_hand_is_played_to_its_end_and_leads_to_a_real_game(visitor, practice, game):
    await visitor.arrive()
    await visitor.choose(game)
    await visitor.tap("New to these cards?")
    await visitor.tap("Start the lesson")
    await expect(visitor.notes).to_contain_text("🎓 1/")
    await visitor.play_until(onward := visitor.button("Play a real game"))
    await expect(visitor.table).to_contain_text("You win, ")
    await onward.click()
    await expect(visitor.cards.first).to_be_visible()
    table = await practice.table()
    assert table.kind.counts and game.lower().replace("ñ", "n") == table.options.mode


async def test_a_slip_is_tried_again_and_the_two_results_are_compared(visitor, practice, monkeypatch):
    async def costliest(self, decisions):
        view, played = next(decision for decision in reversed(decisions) if not decision[0].trick)
        better = next(action for action in view.legal if action != played)
        return (Slip(len(view.moves), len(view.tricks), played, better, 0.25, 0.6, SlipKind.LEAD, None),)

    monkeypatch.setattr(Thinker, "costliest", costliest)
    await visitor.arrive(won_but_for_a_card())
    await visitor.play_until(visitor.result)
    await visitor.tap("Review")
    await visitor.tap("Try it again")
    await expect(visitor.result).to_be_hidden()
    assert not (await practice.table()).kind.counts
    await visitor.play_until(visitor.result)
    await expect(visitor.result).to_contain_text(re.compile("The first time: .*This time: ", re.DOTALL))


async def test_the_form_follows_the_game_and_rules_follows_the_table(visitor, practice):
    await visitor.arrive()
    await visitor.page.get_by_text("House rules and more").click()
    await visitor.choose("Games to 101")
    await visitor.choose("Brisca")
    await expect(visitor.page.get_by_label("Tute call")).to_have_count(0)
    await visitor.page.get_by_role("radio", name="3", exact=True).check()
    await visitor.choose("No exchange")
    await expect(visitor.page.locator("#unusual")).to_have_text("No exchange")
    await visitor.tap("Deal the cards")
    await expect(visitor.table).to_be_visible()
    options = (await practice.table()).options
    assert (options.mode, options.players, options.house) == (Mode.BRISCA, 3, {HouseRule.NO_EXCHANGE})

    await visitor.from_menu("Games")
    await visitor.choose("Guiñote")
    await expect(visitor.page.get_by_label("3 games")).to_be_checked()
    await visitor.tap("Rules")
    await expect(visitor.sheet_text).to_contain_text("Guiñote")
    await visitor.close_page()
    await visitor.tap("Back to the table")
    await expect(visitor.table).to_be_visible()
    await visitor.from_menu("Rules")
    await expect(visitor.sheet_text).to_contain_text("Brisca")


async def test_subastado_is_bid_for_with_a_hint_and_twelve_cards_can_be_tapped_at_any_size(visitor):
    await visitor.arrive()
    await visitor.choose("Subastado")
    await visitor.tap("Deal the cards")
    await expect(visitor.button("Pass")).to_be_visible()
    await visitor.ask_for_hint()
    await visitor.page.get_by_label("Other bids").click()
    await visitor.tap("230")
    await expect(visitor.button("Copas")).to_be_visible()
    for size in (SMALL_PHONE, SIDEWAYS, DESKTOP, PHONE):
        await visitor.resize(size)
        assert await visitor.small_targets() == []
    await visitor.tap("Copas")
    await expect(visitor.playable).to_have_count(12)
    await visitor.playable.last.click()
    await expect(visitor.cards).to_have_count(11)


async def test_a_win_is_reviewed_and_exported_and_opens_the_ladder(visitor, practice):
    await visitor.arrive()
    await visitor.page.request.post(f"{practice.url}api/keep", data={"player": NAME})
    await visitor.page.goto("about:blank")
    await visitor.arrive(won_but_for_a_card(), name=NAME)
    await visitor.from_menu("Games")
    await visitor.tap("The ladder")
    await expect(visitor.sheet_text).to_contain_text("Rung 1: Passport")
    await visitor.tap("Back to the table")
    await visitor.playable.first.click()
    await expect(visitor.result).to_contain_text("You win the match")
    await expect(visitor.result.locator(".gain")).to_have_text("+20 XPLevel 1")
    await expect(visitor.result.locator(".track")).to_have_attribute("style", "--before: 0; --after: 0.8;")
    await visitor.tap("Review")
    await expect(visitor.sheet.locator(".picture")).to_be_visible()
    async with visitor.page.expect_download() as download:
        await visitor.tap("Export")
    record = json.loads(Path(await (await download.value).path()).read_bytes())  # noqa: ASYNC240
    assert replay(record).over
    await visitor.close_page()

    await visitor.from_menu("Games")
    await visitor.choose("Brisca")
    await visitor.tap("The ladder")
    await visitor.tap("Play for 100 chips")
    await expect(visitor.playable.first).to_be_visible()
    table = await practice.table()
    assert (table.kind, table.options.room, table.options.mode) == (LADDER, Room.TOURIST, Mode.BRISCA)
    await visitor.from_menu("Give up")
    await visitor.tap("lose 100 chips")
    await expect(visitor.result).to_contain_text("−100 chips")
    await expect(visitor.result).to_contain_text(f"{NAME} has conceded")


async def test_giving_up_is_a_loss_and_the_leaderboard_opens_on_it(visitor):
    await visitor.arrive(can_sing(Mode.CLASSIC))
    await visitor.from_menu("Give up")
    await visitor.tap("Keep playing")
    await expect(visitor.sheet).to_be_hidden()
    await visitor.from_menu("Games")
    await visitor.tap("Deal the cards")
    assert await visitor.cannot_see("#sheet .text") == []
    await visitor.tap("Give up and deal")
    await expect(visitor.cards).to_have_count(8)
    await visitor.from_menu("Give up")
    await expect(visitor.sheet_text).to_contain_text("It counts as a loss")
    await visitor.tap("Give up")
    await expect(visitor.button("Rematch")).to_be_visible()
    await visitor.from_menu("Profile")
    await visitor.reads_in_picture("0 of 2")
    await visitor.tap("Leaderboard")
    await visitor.reads_in_picture("Guest · 0 · 2 matches")


async def test_the_name_and_language_outlast_the_port_and_outrank_the_owners_language(visitor, practice):
    await visitor.arrive()
    await visitor.page.evaluate("localStorage.tute = JSON.stringify({ player: 'Old', language: 'es' })")
    await visitor.page.reload()
    await visitor.page.get_by_text("Variantes y más").click()
    await expect(name := visitor.page.get_by_label("Tu nombre")).to_have_value("Old")
    await name.fill(NAME)
    await name.press("Enter")
    await visitor.choose("Cabrero")
    await visitor.page.get_by_label("Idioma").select_option("fr")
    await expect(visitor.button("Distribuer")).to_be_visible()
    assert not await practice.club.live_tables("web", "practice")

    before = practice.port
    while practice.port == before:
        await practice.stop()
        practice.config, practice.port = replace(practice.config, language="es"), 0
        await practice.start()
    await visitor.arrive()
    await expect(visitor.page.get_by_label("Cabrero")).to_be_checked()
    await visitor.tap("Profil")
    await expect(visitor.sheet_text).to_contain_text(NAME)
    await visitor.reads_in_picture("Victoires")
    await visitor.page.keyboard.press("Escape")
    await visitor.tap("Distribuer")
    await expect(visitor.prompt).to_contain_text("À toi")
    await visitor.page.go_back()
    await visitor.page.get_by_label("Langue").select_option("en")
    await visitor.tap("Back to the table")
    await expect(visitor.prompt).to_contain_text("Your turn")
