from bot.store import people
from tests.rigs.play import calls_on, cards_on, move, play_moves, playable


async def test_every_wrong_tap_is_explained_and_plays_nothing(stage):
    ana = stage.person("Ana")
    await ana.command("learn")
    said = {}
    for step in range(1, 11):
        screen = ana.hand()
        assert f"{step}/10" in screen.text
        (right,) = calls_on(screen) + playable(screen)
        for wrong in set(cards_on(screen)) - {right}:
            said[step, wrong.label] = told = await ana.press(wrong.label, screen)
            assert right.label.replace(" ", "\xa0") in told or "you must" in told
            assert ana.hand().text == screen.text
        await move(ana)
    assert said[2, "5 🍷"].startswith("That would do as well")
    assert said[2, "2 🟡"].startswith("Lola may take this trick")
    assert said[3, "5 🍷"] == "You have no espadas: you must play a trump."
    assert said[4, "5 🍷"].startswith("Sing before you play")
    assert said[6, "6 🌿"] == "The lead was bastos: you must follow suit and beat the rey of bastos."


async def test_a_lesson_counts_in_no_standings_and_forget_reaches_it(stage):
    ana = stage.person("Ana")
    await ana.command("learn")
    await play_moves([ana], 10)
    db, who = stage.club.db, ana.caller.person.id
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
    await move(ana)
    assert await ana.command("leave") == "You have left the table."
    await ana.press("Start again", ana.hand())
    assert "1/10" in ana.hand().text
