import pytest

from bot.store import people
from tests.rigs.play import calls_on, cards_on, in_turn, move, play_moves, playable


async def learner(stage, **options):
    ana = stage.person("Ana")
    await ana.command("learn", **options)
    await ana.press("Start the lesson")
    return ana


async def finish(ana):
    while in_turn([ana]):
        await move(ana)
    return ana.hand()


async def wrong_taps(ana, steps):
    """Tap every wrong card at every step, and then the right one."""
    said = {}
    for step in range(1, steps + 1):
        screen = ana.hand()
        assert f"{step}/{steps}" in screen.text
        (right,) = calls_on(screen) + playable(screen)
        for wrong in set(cards_on(screen)) - {right}:
            said[step, wrong.label] = told = await ana.press(wrong.label, screen)
            assert right.label.replace(" ", "\xa0") in told or "you must" in told
            assert ana.hand().text == screen.text
        await move(ana)
    return said


async def test_every_wrong_tap_is_explained_and_plays_nothing(stage):
    said = await wrong_taps(await learner(stage, mode="habanero"), 10)
    assert said[2, "5 🍷"].startswith("That would do as well")
    assert said[2, "1 🟡"].startswith("That is a trump, the strongest suit: keep it")
    assert said[2, "3 🌿"].startswith("Lola might beat that card")
    assert said[3, "5 🍷"] == "You have no espadas: you must play a trump."
    assert said[3, "1 🟡"].startswith("A smaller card wins just as well")
    assert said[4, "5 🍷"].startswith("Sing before you play")
    assert said[6, "6 🌿"] == "The lead was bastos: you must follow suit and beat the rey of bastos."


async def test_brisca_has_a_lesson_of_its_own(stage):
    ana = await learner(stage, mode="brisca")
    said = await wrong_taps(ana, 5)
    assert said[2, "5 🌿"].startswith("That card is of another suit and no trump")
    assert "You win, 73 to 47" in ana.hand().text and "differs" not in ana.hand().text
    await ana.press("Play a real game", ana.hand())
    assert len(cards_on(ana.hand())) == 3


async def test_teach_me_at_a_guinote_table_teaches_guinote_and_then_its_pairs(stage):
    await stage.person("Bruno").command("play", mode="guinote")
    ana = stage.person("Ana")
    await ana.press("Join")
    await ana.press("Teach me")
    suits, figures = ana.sees()[-1].raw.scene.rows
    assert suits.captions == ("oros", "copas", "espadas", "bastos")
    assert figures.captions == ("ace", "3", "rey", "sota", "caballo")
    await ana.press("Start the lesson")
    said = await wrong_taps(ana, 9)
    assert said[2, "12 🟡"].startswith("Exchange first")
    assert "You win, 126 to 44" in ana.hand().text and "only follow suit" in ana.hand().text
    assert ana.hand().button("Back to table 1")


async def test_another_tute_is_taught_with_habanero_and_a_page_on_how_it_differs(stage):
    ana = await learner(stage, mode="cabrero")
    await play_moves([ana], 3)
    await stage.restart()
    await ana.command("learn")
    assert "the middle score loses" in (await finish(ana)).text
    await ana.press("Rules", ana.hand())
    assert ana.sees()[-1].text.startswith("Cabrero · 1/")
    await ana.press("Play a real game", ana.hand())
    assert len(cards_on(ana.hand())) == 12


async def test_a_lesson_for_another_game_takes_the_place_of_the_first(stage):
    ana = await learner(stage, mode="habanero")
    await move(ana)
    await ana.command("learn", mode="habanero")
    assert "2/10" in ana.hand().text
    await ana.command("learn", mode="guinote")
    await ana.press("Brisca")
    await ana.press("Start the lesson")
    assert "1/5" in ana.hand().text
    assert len(await stage.club.db.read("SELECT 1 FROM tables WHERE ending IS NULL")) == 1


async def test_a_lesson_counts_in_no_standings_and_forget_reaches_it(stage):
    ana = await learner(stage)
    db, who = stage.club.db, ana.caller.person.id
    assert not (await people.choices_of(db, who)).taught
    await finish(ana)
    assert (await people.choices_of(db, who)).taught
    assert not await db.read("SELECT 1 FROM players UNION SELECT 1 FROM results")
    await ana.command("forget")
    await ana.press(ana.sees()[-1].buttons[0].label)
    assert not (await people.choices_of(db, who)).taught


async def test_the_home_screen_leads_to_the_lesson_and_a_closed_one_starts_again(stage):
    ana = stage.person("Ana")
    await ana.command("help")
    await ana.press("Play")
    await ana.press("Teach me")
    await ana.press("Start the lesson")
    await move(ana)
    assert await ana.command("leave") == "You have left the table."
    await ana.press("Start again", ana.hand())
    assert "1/10" in ana.hand().text


async def test_the_last_button_of_an_earlier_releases_lesson_still_deals_habanero(stage):
    ana = await learner(stage)
    await ana.forge("t1:lesson:real", ana.hand())
    assert len(cards_on(ana.hand())) == 8 and "🎓" not in ana.hand().text


@pytest.mark.parametrize("forged", ["lessongo", "lessongo:poker", "lessona:brisca:5:1:0:", "lesson:real:x:y"])
async def test_a_lesson_that_does_not_exist_is_refused(stage, forged):
    ana = await learner(stage)
    assert await ana.forge(f"t1:{forged}", ana.hand()) == "I don't know that button."
