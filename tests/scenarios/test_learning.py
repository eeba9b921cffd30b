import pytest

from bot.runtime.thinking import Thinker
from engine.players.teaching import Slip, SlipKind
from tests.rigs.play import board, cards_on, in_turn, move, play_moves, play_out, playable, seat, start

pytestmark = pytest.mark.usefixtures("prompt_answers")


async def test_a_newcomer_wins_the_lesson_through_a_restart_and_goes_on_to_a_real_game(stage):
    ana = stage.person("Ana")
    await ana.command("learn", mode="habanero")
    await ana.press("Start the lesson")
    assert "Take a trick" in ana.hand().text
    assert "That is a trump" in await ana.press("12 🟡", ana.hand()) + ana.hand().text
    await play_moves([ana], 3)
    await stage.restart(downtime=3600)
    await ana.command("learn")
    assert "4/10" in ana.hand().text
    await play_moves([ana], 7)
    assert "You win, 145 to 25" in ana.hand().text
    assert not stage.ever_public()

    await ana.press("Play a real game", ana.hand())
    assert len(cards_on(ana.hand())) == 8 and in_turn([ana])
    assert not ana.hand().button("Teach me")


async def test_a_lesson_leaves_a_lobby_and_its_screen_alone(stage):
    ana, bruno = await seat(stage, 2, mode="habanero")
    waiting = bruno.hand()
    await bruno.press("Teach me", waiting)
    await bruno.press("Start the lesson")
    lesson = next(seen for seen in bruno.sees() if "1/10" in seen.text)
    assert lesson.id != waiting.id

    await ana.press("Start", board(stage))
    await bruno.press(playable(lesson)[0].label, lesson)
    hands = [seen for seen in bruno.sees() if cards_on(seen)]
    assert sorted("2/10" in seen.text for seen in hands) == [False, True]
    assert "conceded" in await bruno.command("leave")
    assert "Ana wins the match" in board(stage).text


@pytest.mark.slow
async def test_a_first_game_offers_the_lesson_until_the_first_card_and_the_lesson_leads_back(stage):
    ana = stage.person("Ana")
    await ana.command("solo")
    cards = [button.label for button in cards_on(ana.hand())]
    await ana.press("Teach me", ana.hand())
    await ana.press("Start the lesson")
    await play_moves([ana], 10)
    await ana.press("Back to table 1", ana.hand())
    assert [button.label for button in cards_on(ana.hand())] == cards
    await move(ana)
    assert not ana.hand().button("Teach me")


@pytest.mark.slow
async def test_a_slip_is_tried_again_in_private_and_the_two_results_are_compared(stage, monkeypatch):
    async def last_choice(self, decisions):
        view, played = decisions[-1]
        better = next(action for action in view.legal if action != played)
        return (Slip(len(view.moves), len(view.tricks), played, better, 0.2, 0.7, SlipKind.LEAD, None),)

    monkeypatch.setattr(Thinker, "costliest", last_choice)
    people = ana, _ = await start(stage, 2, mode="classic")
    await play_out(stage, people)
    await ana.press("Review", board(stage))
    public = len(stage.ever_public())
    await ana.press("Try it again")
    while in_turn([ana]):
        await move(ana)
    await stage.advance(10)
    assert "The first time" in ana.hand().text and "This time" in ana.hand().text
    assert len(stage.ever_public()) == public
    await ana.press("Review", ana.hand())
    assert ana.sees()[-1].button("Try it again")
