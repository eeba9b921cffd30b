"""The daily deal and the ladder."""

import pytest

from bot.features.ladder.offers import Climb, ladder_page
from bot.ledger.store.players import Player
from bot.model.options import Options
from bot.model.rooms import Room
from bot.runtime.clock import DAY, HOUR
from bot.screens.fitting import height
from bot.screens.reasons import REASONS
from engine.modes import Mode
from tests.bot.features.ladder.test_ladder import finish
from tests.rigs.bare import open_stage
from tests.rigs.dealing import play_hand, think_less
from tests.rigs.phone import LONG_NAMES


async def samples(w, folder):
    with pytest.MonkeyPatch.context() as patch:
        think_less(patch)
        longest = max(REASONS, key=lambda reason: height("💡 " + w(REASONS[reason])))
        patch.setattr("bot.features.daily.review.why", lambda *choice: longest)
        async with open_stage(folder, language=w.language) as stage:
            ana = stage.person(LONG_NAMES[0], language=w.language, moderator=True)
            return await _daily(w, stage, ana) | await _ladder(w, stage, ana)


async def _daily(w, stage, ana):
    await ana.command("today")
    screens = {"hand": ana.hand().raw}
    await play_hand(ana)
    await ana.press(w("Ranking"))
    screens["first of the day"] = ana.sees()[-1].raw
    await _fill_the_board(stage)
    await ana.command("today")
    screens["day"] = ana.sees()[-1].raw
    await ana.forge("t1:hand:1", ana.sees()[-1])
    screens["result"] = ana.hand().raw
    for name, label in (("review", "Review"), ("review 2", "▶"), ("", "Ranking"), ("setting", "Daily post")):
        await ana.press(w(label))
        screens[name or "day"] = ana.sees()[-1].raw
    await ana.press(w("Post in this chat"))
    screens["post on"] = ana.sees()[-1].raw
    for name, label in (("zone", w("Change the hour")), ("hours", "Madrid"), ("hour chosen", "07:00")):
        await ana.press(label)
        screens[name] = ana.sees()[-1].raw
    await ana.press(w("Remind me tomorrow"), ana.hand())
    await ana.press(w("The month"))
    screens["month"] = ana.sees()[-1].raw
    await stage.restart(downtime=DAY + 7 * HOUR)
    screens |= {
        "post": stage.public()[-1].raw,
        "reminder": stage.public(ana.in_private().caller.place)[-1].raw,
    }
    await ana.command("today")
    await stage.restart(downtime=DAY - HOUR)
    await ana.command("today")
    screens["yesterday's"] = ana.sees()[-1].raw
    await ana.press(w("Finish yesterday's"))
    return screens | {"late hand": ana.hand().raw}


async def _fill_the_board(stage):
    async with stage.club.db.transaction() as tx:
        for n in range(100, 112):
            await tx.write("INSERT INTO daily_players VALUES (?, ?, ?, 20454)", (n, f"bare:{n}", n))
            await tx.write("INSERT INTO daily_members VALUES (1, ?, ?)", (n, LONG_NAMES[n % len(LONG_NAMES)]))
            await tx.write("INSERT INTO daily_tries VALUES (20454, :n, :n, '', 1, :n)", {"n": n})
            await tx.write("INSERT OR IGNORE INTO daily_margins VALUES (20454, ?, 1)", (n,))


async def _ladder(w, stage, ana):
    screens = {
        "ladder": ladder_page(
            w, Climb(Player(1, 1, "", 5000, rung=3), 0, True), Options(Mode.CABRERO, 3, room=Room.BUSINESS)
        )
    }
    await ana.command("solo")
    for name in ("solo result", "tourist result", "priority result"):
        await finish(stage, 0)
        screens[name] = ana.hand().raw
        await ana.forge(next(b.id for b in ana.hand().buttons if ":ladder:" in b.id), ana.hand())
    return screens
