import asyncio
import re

import pytest

from bot.features.teaching.hints import in_words
from bot.language.words import LANGUAGES, Languages
from bot.model.names import card_name, card_sign
from bot.runtime.thinking import NoAnswer, Thinker
from bot.ui.screen import MAX_NOTICE
from engine.actions import parse_action
from engine.cards import DECK, Suit, parse_card
from engine.modes import Mode
from engine.players.teaching import Hint, Why
from tests.rigs.play import board, in_turn, move, play_out, playable, start
from tests.rigs.watching import stored

WORDS = Languages()


async def solo(stage):
    """A player who has been told what a hint costs."""
    ana = stage.person("Ana")
    await ana.command("solo", mode="classic", level="easy")
    assert "earns no XP and opens no room" in await ana.press("Hint")
    assert not await hinted(stage)
    return ana


async def hinted(stage):
    return (await stored(stage, 1)).hinted


@pytest.mark.slow
async def test_a_hint_names_a_legal_card_and_repeats_itself(stage):
    ana = await solo(stage)
    before = ana.hand()
    advice = await ana.press("Hint")
    (card,) = (card for card in DECK if f"the {card_name(WORDS['en'], card)}" in advice)
    assert card_sign(card) in [button.label for button in playable(before)]
    assert await ana.press("Hint") == advice
    assert ana.hand().rows == before.rows
    assert not any("💡" in seen.text for seen in stage.ever_public())

    await stage.restart()
    assert await hinted(stage)


async def test_there_is_no_hint_at_a_table_with_another_person(stage):
    player = in_turn(await start(stage, 2, mode="habanero"))
    assert player.hand().button("Hint") is None
    assert "computers alone" in await player.forge("t1:hint:1:1", player.hand())
    assert not await hinted(stage)


async def test_an_onlooker_gets_no_hint_about_a_players_hand(stage):
    ana = await solo(stage)
    said = await stage.person("Eve").forge(ana.hand().button("Hint").id, board(stage))
    assert said == "You have no seat at this table."


async def test_an_old_screen_gives_no_hint(stage):
    ana = await solo(stage)
    old = ana.hand()
    await move(ana)
    assert "moved on" in await ana.press("Hint", old)
    await play_out(stage, [ana])
    assert "closed" in await ana.press("Hint", old)
    assert not await hinted(stage)


async def test_a_hint_overtaken_by_a_move_is_not_given_and_costs_nothing(stage, monkeypatch):
    ana, thinking, moved = await solo(stage), asyncio.Event(), asyncio.Event()

    async def slow(self, view):
        thinking.set()
        await moved.wait()
        return Hint(view.legal[0], None)

    monkeypatch.setattr(Thinker, "hint", slow)
    asking = asyncio.create_task(ana.press("Hint"))
    await thinking.wait()
    await move(ana)
    moved.set()
    assert "moved on" in await asking
    assert not await hinted(stage)


async def test_when_the_expert_is_busy_asking_costs_nothing(stage, monkeypatch):
    async def busy(self, view):
        raise NoAnswer

    monkeypatch.setattr(Thinker, "hint", busy)
    assert "busy" in await (await solo(stage)).press("Hint")
    assert not await hinted(stage)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_has_its_own_words_and_fits_a_notice(language):
    rules = Mode.CLASSIC.rules()
    said = {in_words(WORDS[language], rules, Hint(parse_card("11e"), why)) for why in Why}
    assert len(said) == len(Why)
    assert max(map(len, said)) <= MAX_NOTICE


@pytest.mark.parametrize(
    ("mode", "action", "advice"),
    [
        (Mode.SUBASTADO, "bid85", "Puja 85."),
        (Mode.SUBASTADO, "pass", "Pasa."),
        (Mode.SUBASTADO, "trumps-c", "Que pinten copas 🍷."),
        (Mode.GUINOTE, "swap", "Cambia el siete por la pinta."),
        (Mode.GUINOTE, "40", "Canta las cuarenta."),
        (Mode.GUINOTE, "tute", "¡Canta tute!"),
        (Mode.BRISCA, "swap", "Cambia la carta que pinta."),
    ],
)
def test_each_call_is_advised_in_its_games_words(mode, action, advice):
    hint = Hint(parse_action(action, Suit.OROS), None)
    assert in_words(WORDS["es"], mode.rules(), hint).startswith(f"💡 {advice} ")


@pytest.mark.slow
async def test_there_is_a_hint_for_a_bid(stage):
    ana = stage.person("Ana")
    await ana.command("solo", mode="subastado", level="easy")
    await ana.press("Hint")
    assert re.match(r"💡 (Pass|Bid \d+)\. ", await ana.press("Hint"))
