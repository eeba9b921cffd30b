from tests.rigs.play import board, cards_on, open_hands, start


def calls(stage):
    return [seen for seen in stage.public() if "a chair for you" in seen.text]


async def test_a_spectator_is_called_to_the_chair_of_someone_who_left(stage):
    ana, bruno = await start(stage, 2, mode="habanero")
    carla, dani = stage.person("Carla"), stage.person("Dani")
    assert "number 1 in line" in await carla.press("Next chair", board(stage))
    assert "number 2 in line" in await dani.press("Next chair", board(stage))
    assert "already have a chair" in await ana.press("Next chair", board(stage))
    await stage.restart()
    await ana.command("leave")
    await bruno.press("Rematch", board(stage))

    (call,) = calls(stage)
    assert call.mentions == (carla.id,)
    await carla.press("Join", call)
    await open_hands(stage, [bruno, carla])
    assert len(cards_on(carla.hand())) == 8 and not calls(stage)
    assert "no longer waiting" in await dani.press("Next chair", board(stage))
