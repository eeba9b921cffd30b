"""The leaderboard and the profile, in a busy community's second season."""

from itertools import count

from bot.ledger.profiles import ProfilePart
from bot.model.people import Place
from bot.model.rooms import Room
from bot.routing.feature import Feature
from bot.ui.screen import Button
from engine.modes import Mode
from engine.players import Level
from tests.bot.ledger.books import open_books
from tests.rigs.phone import LONG_NAMES

NAMES = [*LONG_NAMES, *(f"{name[:-1]}{n}" for n in (1, 2) for name in LONG_NAMES)]


async def samples(w, folder):
    async def honour(w, query):
        streak, button = (w("Daily streak"), "128"), Button("n" * 12, f"t1:x:{next(slots)}")
        return ProfilePart(note="🏆 " + "m" * 14, figure=streak, button=button)

    slots = count()

    async with open_books(folder) as books:
        me, rival = NAMES[:2]
        for name in ("ladder", "trophies"):
            books.features.add(name, Feature(profile=honour))
        await books.set("New season", "Begin season 2")
        await books.give(*NAMES, points=400, days=60)
        for first in (4, 8):
            await books.play(*NAMES[first : first + 4])
        await books.play(me, Level.EASY)
        await books.play(me, rival, abroad=[1])
        await books.play(me, NAMES[2], rival, NAMES[3])
        for mode in Mode:
            await books.play(*NAMES[: max(mode.player_counts)], mode=mode, winners=any)
        await books.start(me, rival, room=Room.TOURIST)

        async def page(who, command, place=None, **options):
            where = {"place": place} if place else {}
            return await books.command(who, command, options, language=w.language, **where)

        async def press(on, label):
            return await books.press(me, w(label), on, language=w.language)

        own = await page(me, "profile")
        replies = {
            "top": await page(NAMES[11], "top"),
            "top, by game": await page(NAMES[11], "top", by="wins", period="week"),
            "top, pairs": await page(me, "top", by="pairs", period="today"),
            "top, open club": await page(me, "top", where="open"),
            "top, empty": await page(me, "top", Place("discord", "2", "2"), by="pairs"),
            "profile": own,
            "profile, another's": await page(rival, "profile", player=me.lower()),
            "profile, a newcomer's": await page("Eva", "profile"),
            "top, other boards": await press(await page(NAMES[11], "top", by="wins"), "Other boards"),
            "level": await press(own, "Level and chips"),
            "last matches": (history := await press(own, "Last matches")),
            "wins by game": await press(history, "Wins by game"),
        }
        return {name: reply.page for name, reply in replies.items()}
