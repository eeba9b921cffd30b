"""What a review leads to: Try it again, the accuracy on a profile, and the page that teaches a slip."""

import pytest

from bot.features.teaching import store
from bot.features.teaching.reviews.accuracy import trend
from bot.features.teaching.reviews.tips import TIPS
from bot.features.teaching.store import ReviewedHand
from bot.runtime.thinking import Thinker
from engine.cards import Suit
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.teaching import SlipKind
from tests.rigs.dealing import play_hand, think_less
from tests.rigs.play import cards_on, in_turn, move
from tests.rigs.positions import cards
from tests.rigs.watching import stored

pytestmark = pytest.mark.usefixtures("asked")


@pytest.fixture(autouse=True)
def quick_experts(monkeypatch):
    async def at_once(self, view, level):
        return choose(view, Level.NORMAL, self._rng)

    monkeypatch.setattr(Thinker, "move", at_once)


async def play_to_the_end(stage, ana):
    while not ana.hand().button("Review"):
        await (move(ana) if in_turn([ana]) else stage.advance(5))


async def reviewed(stage, **options):
    ana = stage.person("Ana").in_private()
    await ana.command("solo", **options)
    await play_to_the_end(stage, ana)
    await ana.press("Review", ana.hand())
    return ana


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["classic", "cabrero", "guinote", "subastado"])
async def test_a_second_try_starts_at_the_decision_ends_with_the_hand_and_counts_for_nothing(
    stage, asked, mode
):
    ana = await reviewed(stage, mode=mode)
    view, _ = asked[0][1]
    ledger = "SELECT " + ", ".join(
        f"(SELECT count(*) FROM {t})" for t in ("results", "transfers", "reviewed_hands")
    )
    before = tuple((await stage.club.db.read(ledger))[0])
    assert "counts for nothing" in await ana.press("Try it again")
    assert ana.hand().raw.scene.view == view
    table = await stored(stage, 2)
    assert {seat.level for seat in table.taken} == {None, Level.EXPERT} and not table.displays

    await stage.restart()
    await ana.forge("t1:hand:2", ana.hand())
    await play_to_the_end(stage, ana)
    first, second = [(await stored(stage, number)) for number in (1, 2)]
    assert second.ending and [hand.deal for hand in second.match.hands] == [first.match.hands[0].deal]
    _, then, now = ana.hand().text.splitlines()
    assert then.startswith("The first time: ") and now.startswith("This time: ")
    if mode == "classic":
        for line, table in ((then, first), (now, second)):
            points = table.match.hand.points
            assert line.endswith(f"{points[view.seat % 2]} – {points[1 - view.seat % 2]}")
            assert ("won" in line) == (view.seat in table.match.winners)
    await ana.forge("t1:review:2:1", ana.hand())
    assert tuple((await stage.club.db.read(ledger))[0]) == before


async def test_a_new_try_takes_the_place_of_the_one_before(stage):
    ana = await reviewed(stage, mode="brisca")
    review = ana.sees()[-1]
    await ana.press("Try it again", review)
    held = cards_on(ana.hand())
    await move(ana)
    await ana.press("Try it again", review)
    assert [card.label for card in cards_on(ana.hand())] == [card.label for card in held]
    assert (await stored(stage, 2)).ending and not (await stored(stage, 3)).ending


async def test_only_a_players_own_decision_can_be_tried_again(stage):
    ana = await reviewed(stage, mode="brisca")
    moves = (await stored(stage, 1)).match.hand.moves
    theirs = next(number for number, made in enumerate(moves) if made.seat != 0)
    for forged in (f"1:1:{theirs}", "1:1:99"):
        assert await ana.forge(f"t1:retry:{forged}", ana.sees()[-1]) == "I don't know that button."
    assert "once it is over" in await ana.forge("t1:retry:1:2:0", ana.sees()[-1])


@pytest.mark.slow
async def test_a_deal_that_others_may_still_play_is_neither_tried_again_nor_exported(stage, monkeypatch):
    think_less(monkeypatch)
    ana = stage.person("Ana")
    await ana.command("today")
    await play_hand(ana)
    await ana.forge("t1:review:1:1", ana.hand())
    page = ana.sees()[-1]
    assert "Better" in page.text and not page.button("Try it again") and not page.button("Export")
    assert "Others may still" in await ana.forge("t1:retry:1:1:0", page)
    await stage.restart(downtime=2 * 24 * 3600)
    await ana.forge("t1:review:1:1", page)
    assert "counts for nothing" in await ana.press("Try it again")


async def test_a_profile_shows_accuracy_and_leads_to_the_page_on_the_commonest_slip(stage, asked):
    ana = await reviewed(stage, mode="brisca")
    await ana.press("▶")
    await ana.command("profile")
    said = ana.sees()[-1].text
    assert f"Accuracy in 1 reviewed hand: {round(100 - 100 / len(asked[0]))}%" in said
    assert "Commonest slip: choosing a lead" in said
    await ana.press("How to avoid it")
    assert ana.sees()[-1].text.startswith("💡 Choosing a lead")

    await ana.command("forget")
    await ana.press(ana.sees()[-1].buttons[0].label)
    assert not await stage.club.db.read("SELECT 1 FROM reviewed_hands")


@pytest.mark.slow
async def test_a_hand_played_with_hints_is_left_out_of_the_accuracy(stage):
    ana = stage.person("Ana").in_private()
    await ana.command("solo", mode="brisca")
    await ana.press("Hint")
    await ana.press("Hint")
    await play_to_the_end(stage, ana)
    await ana.press("Review", ana.hand())
    assert not await stage.club.db.read("SELECT 1 FROM reviewed_hands")


async def test_only_the_latest_hands_are_kept(stage):
    ana = await reviewed(stage, mode="brisca")
    db, who = stage.club.db, ana.caller.person.id
    async with db.transaction() as tx:
        for hand in range(40, 1, -1):
            await store.add_reviewed(tx, who, 1, hand, ReviewedHand(hand, []))
    assert [hand.choices for hand in await store.reviewed_by(db, who)] == list(range(11, 41))


def test_the_trend_runs_from_the_earliest_hands_to_the_latest():
    hands = [ReviewedHand(10, [SlipKind.LEAD] * slips) for slips in (3, 3, 2, 1, 0, 1)]
    assert [trend(hands[:count]) for count in (1, 3, 4, 6)] == [[70], [73], [70, 85], [70, 85, 95]]


@pytest.mark.parametrize("kind", SlipKind)
def test_every_slip_has_a_tip_whose_example_leaves_a_legal_choice(kind):
    tip = TIPS[kind]
    legal, _ = Mode.CLASSIC.rules().duty(
        cards(tip.held), cards(tip.trick), Suit.OROS, drawing=kind is SlipKind.TOO_SOON
    )
    assert set(cards(tip.better)) <= set(legal) and not set(cards(tip.held)) & set(cards(tip.trick))
