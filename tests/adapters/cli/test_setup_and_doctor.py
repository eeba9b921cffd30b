import asyncio
import os
import re
import select
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib import metadata
from pathlib import Path

import pytest

from bot.store.opening import prepare
from render.painter import Painter
from tests.adapters.cli.conftest import DISCORD_TOKEN as D
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T
from tests.rigs.discord.loopback import open_loopback
from tests.rigs.discord.world import APPLICATION

ENV = Path(".env")
DISCORD_LINK, TELEGRAM_LINK = "client_id=42", "https://t.me/tute_bot?startgroup"


@pytest.fixture
def quick_drawing(monkeypatch):
    monkeypatch.setattr(Painter, "deck_sheet", lambda _: b"")


def test_the_version(tute):
    assert tute("--version") == (0, f"tute {metadata.version('tute-bot')}\n", "")


def test_setup_checks_the_tokens_saves_them_privately_and_gives_the_links(tute, platforms):
    ENV.write_text("# mine\nTUTE_LANGUAGE=fr\nDISCORD_TOKEN=broken\n")
    ran = tute("setup", typed=f' "Bot {D}" \n{T}\n'.encode())
    assert ran.status == 0 and DISCORD_LINK in ran.out and TELEGRAM_LINK in ran.out
    assert ENV.read_text() == f"# mine\nTUTE_LANGUAGE=fr\nDISCORD_TOKEN={D}\nTELEGRAM_TOKEN={T}\n"
    assert os.name != "posix" or ENV.stat().st_mode & 0o777 == 0o600


def test_enter_keeps_a_saved_token_and_skips_a_platform(tute, platforms):
    ENV.write_text(f"TELEGRAM_TOKEN={T}\n")
    ran = tute("setup", typed=b"\n\n")
    assert ran.status == 0 and TELEGRAM_LINK in ran.out
    assert ENV.read_text() == f"TELEGRAM_TOKEN={T}\n"


@pytest.mark.parametrize(
    ("typed", "said", "asks"),
    [
        (f"{D}x\n{T}x\n", "rejected", True),
        (f"{T}\n{D}\n", "belongs in", False),
        ("hello\n", "not a Discord bot token", False),
        ("", "nothing has changed", False),
    ],
    ids=["rejected", "swapped", "malformed", "none"],
)
def test_setup_saves_no_bad_token(tute, platforms, typed, said, asks):
    ran = tute("setup", typed=typed.encode())
    assert ran.status == 1 and said in ran.out + ran.err
    assert not ENV.exists() and bool(platforms.asked) == asks


def test_setup_saves_a_token_that_it_cannot_check_and_says_so(tute, platforms):
    platforms.down = True
    assert "saved unchecked" in tute("setup", typed=f"\n{T}\n".encode()).out
    assert ENV.read_text() == f"TELEGRAM_TOKEN={T}\n"


@pytest.mark.slow
def test_at_a_terminal_setup_shows_no_token_and_allows_a_second_try(platforms):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command, shown = [sys.executable, "-m", "adapters.cli", "setup"], b""
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
    ) as child:
        try:
            for prompts, typed in enumerate(("", "oops", T, "", None), start=1):
                while len(re.findall(rb"Enter to [a-z ]+: ", shown)) < prompts and b"Saved in" not in shown:
                    assert select.select([ours], [], [], 30)[0], shown
                    shown += os.read(ours, 4096)
                if typed is not None:
                    os.write(ours, f"{typed}\n".encode())
            assert child.wait(30) == 0
        finally:
            child.kill()
            os.close(ours)
            os.close(theirs)
    assert b"oops" not in shown and T.encode() not in shown and TELEGRAM_LINK.encode() in shown
    assert ENV.read_text() == f"TELEGRAM_TOKEN={T}\n"


@pytest.mark.slow
async def test_doctor_passes_a_good_installation_and_writes_nothing(tute, platforms, home, monkeypatch):
    (home / ENV).write_text(f"TELEGRAM_TOKEN={T}\n")
    async with open_loopback() as discord:
        for name, value in discord.environment.items():
            monkeypatch.setenv(name, value)
        ran = await asyncio.to_thread(tute, "doctor")
    assert ran.status == 0 and f"client_id={APPLICATION}" in ran.out and TELEGRAM_LINK in ran.out
    assert "The deck was drawn" in ran.out and list(home.iterdir()) == [home / ENV]


def test_doctor_fails_when_the_token_is_good_and_the_gateway_is_shut(tute, platforms, quick_drawing):
    ENV.write_text(f"DISCORD_TOKEN={D}\n")
    ran = tute("doctor")
    assert ran.status == 1 and DISCORD_LINK in ran.out and "gateway can't be reached" in ran.out


def test_doctor_names_every_fault_at_once(tute, platforms, home, monkeypatch):
    ENV.write_text(f"DISCORD_TOKEN={D}x\nTELEGRAM_TOKEN=oops\nTUTE_LANGUAGE=de\n")
    (home / "tute.db").write_text("not a database")
    monkeypatch.setattr(Painter, "deck_sheet", lambda _: Path("lost.ttf").read_bytes())
    ran = tute("doctor")
    failures = [line for line in ran.out.splitlines() if line.startswith("FAIL")]
    causes = ("TELEGRAM_TOKEN is not", "TUTE_LANGUAGE must", "rejected", "tute restore", "can't be drawn")
    assert ran.status == 1 and all(cause in line for cause, line in zip(causes, failures, strict=True))


def test_doctor_sends_no_token_anywhere_when_its_address_is_wrong(tute, monkeypatch, quick_drawing):
    ENV.write_text(f"TELEGRAM_TOKEN={T}\nTELEGRAM_API_URL=127.0.0.1:8081\n")
    asked = []
    monkeypatch.setattr("adapters.cli.doctor.identify", lambda *question, **_: asked.append(question))
    ran = tute("doctor")
    assert ran.status == 1 and "Not checked" in ran.out and not asked


def test_doctor_backup_and_restore_beside_a_running_bot(tute, home, quick_drawing):
    claim = prepare(home / "tute.db")
    with closing(sqlite3.connect("tute.db", isolation_level=None)) as connection:
        connection.execute("INSERT INTO notes VALUES ('kept', 'yes')")
        assert "a running tute is using it" in tute("doctor").out
        ENV.write_text("DISCORD_TOKEN=broken\n")
        assert tute("backup", "copy.db") == (0, "Copied tute.db to copy.db.\n", "")
        assert tute("restore", "copy.db") == (
            1,
            "",
            "Another tute is already using tute.db. Stop it first.\n",
        )
    claim.release()
    (home / "tute.db").write_text("ruined")
    assert tute("restore", "copy.db").status == 0
    with closing(sqlite3.connect("tute.db")) as connection:
        notes = dict(connection.execute("SELECT * FROM notes"))
    assert (notes["kept"], notes["restored"]) == ("yes", "1")


def test_restore_says_whether_erased_people_may_be_back(tute, home):
    prepare(home / "tute.db").release()
    tute("backup", "copy.db")
    assert "is erased again" in tute("restore", "copy.db").out
    (home / "tute.db").write_text("ruined")
    shutil.rmtree(home / "backups")
    assert "erased people may be back" in tute("restore", "copy.db").out


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_doctor_names_an_open_database_old_copies_and_a_missing_backup_folder(tute, home, quick_drawing):
    prepare(home / "tute.db").release()
    (home / "tute.db").chmod(0o644)
    (home / "tute.db.schema-4.backup").touch()
    ENV.write_text("TUTE_BACKUP_DIR=unmounted/tute")
    out = tute("doctor").out
    assert (
        "chmod 600 tute.db" in out
        and "schema-4.backup is an old copy" in out
        and "Change TUTE_BACKUP_DIR" in out
    )
    if not os.geteuid():
        os.chown(home, 10001, 10001)
        assert "belongs to root" in tute("doctor").out
