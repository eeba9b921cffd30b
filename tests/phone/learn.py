"""Every step of the guided hand."""

from tests.rigs.bare import open_stage
from tests.rigs.phone import LONG_NAMES
from tests.rigs.play import in_turn, move


async def samples(w, folder):
    screens = {}
    async with open_stage(folder, language=w.language) as stage:
        ana = stage.person(LONG_NAMES[0], language=w.language)
        await ana.command("learn")
        while in_turn([ana]):
            screens[f"step {len(screens) + 1}"] = ana.hand().raw
            await move(ana)
        screens["won"] = ana.hand().raw
        await ana.command("me")
        await ana.press(w("Words"))
        await ana.command("learn")
        while in_turn([ana]):
            screens[f"in words {len(screens)}"] = ana.hand().raw
            await move(ana)
        await ana.command("learn")
        await ana.command("leave")
        screens["closed"] = ana.hand().raw
        bea = stage.person(LONG_NAMES[1], language=w.language)
        await bea.command("solo", mode="cabron")
        return screens | {"first game": bea.hand().raw}
