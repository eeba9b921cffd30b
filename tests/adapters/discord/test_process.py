"""`tute run` itself, against the loopback Discord."""

import asyncio
import contextlib
import os
import sys

from tests.rigs.discord.loopback import open_loopback
from tests.rigs.play import calls_on, playable


@contextlib.asynccontextmanager
async def running(discord, folder):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("TUTE_", "TELEGRAM_", "DISCORD_"))}
    settings = discord.environment | {"TUTE_COMPUTER_PAUSE": "0", "TUTE_RATE_LIMITS": "off"}
    logins = discord.gateway.logins
    with (folder / "log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "adapters.cli",
            "run",
            cwd=folder,
            env=inherited | settings,
            stdout=log,
            stderr=log,
        )
    try:
        await discord.ready(logins + 1, seconds=60)
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def play(discord, people, moves):
    """Until the match is over, or so many moves are made."""
    pressed = set()

    def next_move():
        for person in people:
            hand = person.hand()
            if hand and hand.button("Rematch"):
                return "over"
            # The step that a button was drawn for is in its id, so none is ever due twice.
            for button in (calls_on(hand) or playable(hand))[:1]:
                if button.id not in pressed:
                    return person, button, hand
        return None

    while len(pressed) < moves and (due := await discord.until(next_move)) != "over":
        person, button, hand = due
        pressed.add(button.id)
        await person.press(button.label, hand)


async def test_a_match_from_command_to_rematch_through_a_kill(tmp_path):
    async with open_loopback() as discord:
        ana, bruno = people = discord.person("Ana"), discord.person("Bruno")
        async with running(discord, tmp_path):
            await ana.command("play", mode="cabron", players=3, tute=False)
            await discord.until(discord.public)
            await bruno.press("Join")
            await ana.press("Start")
            await play(discord, people, 6)
        async with running(discord, tmp_path) as process:
            for person in people:
                person.dismiss()
                await person.press("My hand")
            await play(discord, people, 100)
            await discord.until(
                lambda: discord.public()[-1].button("Rematch") and ana.hand().button("Rematch")
            )
            await ana.press("Rematch", ana.hand())
            await discord.until(lambda: discord.public()[-1].button("Join"))
            process.terminate()
            code = await asyncio.wait_for(process.wait(), 5)
    log = (tmp_path / "log").read_text(encoding="utf-8")
    assert code == 0 or sys.platform == "win32", log
    assert "https://discord.com/oauth2/authorize?client_id=" in log
    for unwanted in ("ERROR", "Traceback", discord.token, "interaction-secret"):
        assert unwanted not in log
