"""The home screen's pages, the greeting and an invitation."""

from functools import partial
from types import SimpleNamespace

from adapters import discord, telegram
from adapters.discord.directions import directions as on_discord
from adapters.telegram.wording import directions as on_telegram
from bot.model.people import Place
from tests.rigs.bare import open_stage, private_chat
from tests.rigs.phone import LONG_NAMES

ADD_TO_SERVER = (
    "https://discord.com/oauth2/authorize?client_id=1234567890123456789"
    "&scope=bot+applications.commands&permissions=309237680128"
)


async def samples(w, folder):
    async with open_stage(folder, language=w.language) as stage:
        for adapter in (discord, telegram):
            stage.club.languages.include(adapter.LOCALES)
        stage.club.directions["telegram"] = partial(on_telegram, SimpleNamespace(username="TuteDeLaCasaBot"))
        stage.club.directions["discord"] = partial(on_discord, "Tute de la Casa#1234", ADD_TO_SERVER)
        typed = {name: f"/{w(name)}@TuteDeLaCasaBot" for name in ("play", "help")}
        screens = {"greeting": await stage.club.community_joined(Place("bare", "2", "2"), w.language, typed)}
        own_chat = private_chat(stage.platform, "7")
        ana = stage.person(LONG_NAMES[0], language=w.language, place=own_chat, person_id="7")

        async def after(name, *labels, **options):
            await ana.command("help", **options)
            for label in labels:
                await ana.press(w(label), ana.sees()[-1])
            screens[name] = ana.sees()[-1].raw

        await after("front")
        await after("chips claimed", "🪙 Today's chips")
        await after("play", "Play")
        await after("games", "Play", "With computers")
        await after("one game", mode="subastado")
        await after("no games", "My games")
        await after("more", "More")
        await after("code", "More", "I have a code")
        await after("invitation", "Invite a friend")
        for channel in "abcd":
            there = stage.person(ana.name, person_id=ana.id, place=Place(stage.platform, "1", channel))
            await there.command("solo", mode="classic")
        await after("my games", "My games")
        await after("leaving", "My games", "Leave my table")
        await after("my turn")
        return screens
