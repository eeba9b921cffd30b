"""Plain messages to the bot."""

from tests.rigs.play import cards_on, in_turn, play_moves
from tests.rigs.watching import stored


async def test_a_sentence_that_names_a_game_offers_it_in_the_writers_language(stage):
    ana = stage.person("Ana", language="es")
    await ana.command("rules")
    ana = ana.in_private()
    await ana.write("quiero jugar al guiñote")
    (offer,) = ana.sees()
    assert "Guiñote" in offer.text
    await ana.press("Contra la máquina", offer)
    assert (await stored(stage)).options.mode == "guinote" and cards_on(ana.hand())


async def test_a_pasted_invitation_takes_a_seat_and_the_hand_is_played_there(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea").in_private()
    await ana.command("play", mode="habanero", invite=True)
    code = (await stored(stage)).code
    await bea.write("ABCD-EFGH")
    assert "code" in bea.sees()[-1].text
    await bea.write(f"Come and play! {code[:4]}-{code[4:]}")
    await ana.press("Start")
    await play_moves([ana, bea], 4)
    assert in_turn([ana, bea]) and cards_on(bea.hand())
    assert len(bea.sees()) == 2


async def test_talk_in_a_server_gets_no_answer(stage):
    await stage.chatter(1)
    assert not stage.public()
