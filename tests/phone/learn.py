"""Every page and step of each lesson."""

from bot.features.teaching.lesson.pages import first_page
from bot.features.teaching.verbs import TeachingVerb
from bot.model.options import Options
from bot.ui.buttons import button_id
from engine.modes import Mode
from tests.rigs.bare import open_stage
from tests.rigs.phone import LONG_NAMES
from tests.rigs.play import in_turn, move

GAMES = (
    Options(house=frozenset(Mode.CLASSIC.house_rules)),
    Options.usual(Mode.BRISCA),
    Options.usual(Mode.GUINOTE),
)


async def lesson(ana, game):
    await ana.forge(button_id(TeachingVerb.BEGIN_LESSON, *game.words), ana.sees()[-1])
    steps = []
    while in_turn([ana]):
        steps.append(ana.hand().raw)
        await move(ana)
    return {f"{game.mode} {n}": step for n, step in enumerate(steps, 1)} | {
        f"{game.mode} won": ana.hand().raw
    }


async def samples(w, folder):
    screens = {f"{game.mode} first page": first_page(w, game) for game in GAMES}
    async with open_stage(folder, language=w.language) as stage:
        ana = stage.person(LONG_NAMES[0], language=w.language)
        await ana.command("learn")
        for game in GAMES:
            screens |= await lesson(ana, game)
        await ana.command("me")
        await ana.press(w("Words"))
        for game in GAMES:
            screens |= {f"{name} in words": step for name, step in (await lesson(ana, game)).items()}
        await ana.command("learn")
        await ana.press(w("Start the lesson"))
        await ana.command("leave")
        screens["closed"] = ana.hand().raw
        bea = stage.person(LONG_NAMES[1], language=w.language)
        await bea.command("solo", mode="cabron")
        return screens | {"first game": bea.hand().raw}
