"""A duel across chats, from its code to its comparison."""

import pytest

from tests.bot.features.duels.duelling import code_from, finish_deal, page
from tests.rigs.across import THERE
from tests.rigs.bare import open_stage
from tests.rigs.dealing import think_less
from tests.rigs.phone import LONG_NAMES


async def samples(w, folder):
    with pytest.MonkeyPatch.context() as patch:
        think_less(patch)
        async with open_stage(folder, language=w.language) as stage:
            await stage.add_platform(THERE.platform)
            ana = stage.person(LONG_NAMES[0], language=w.language)
            return await _duel(w, stage, ana, stage.person(LONG_NAMES[1], language=w.language, place=THERE))


async def _duel(w, stage, ana, bea):
    screens = {}

    async def press(person, label, name=""):
        await person.press(label)
        screens[name] = page(person).raw

    code = await code_from(ana, mode="guinote")
    screens["code"] = page(ana).raw
    await bea.command("join", code=code)
    screens |= {"accepted": page(bea).raw, "news": stage.public()[-1].raw}
    await bea.press(w("Use my name"))
    for person, pick in ((bea, 0), (ana, -1)):
        for number in (1, 2, 3):
            await press(person, w("Play deal {n}", n=number), f"hand {number}")
            screens[f"result {number}"] = (await finish_deal(stage, person, pick)).raw
            if number == 2:
                await press(person, w("The duel"), "half way")
    await press(ana, w("The duel"), "over")
    await press(ana, w("Deal {n}", n=2), "where they parted")
    await press(ana, "▶", "a later trick")
    await press(ana, w("‹ Back"))
    await press(ana, w("Rematch"), "offered")
    screens["challenge"] = stage.public(THERE)[-1].raw
    await press(bea, w("Decline"), "declined")
    await press(ana, w("My duels"), "list")
    await ana.forge("t1:duel:new::d:1:0", page(ana))
    screens["games"] = page(ana).raw
    await ana.forge("t1:duel:rivals:brisca", page(ana))
    return {name: screen for name, screen in screens.items() if name} | {"rivals": page(ana).raw}
