"""Settings as containers, secrets managers and env files hand them over."""

import os
import threading
from pathlib import Path

import pytest

from adapters.cli import environment
from adapters.cli.envfile import read_env, write_env
from adapters.cli.problems import Problem
from adapters.cli.settings import load_settings
from tests.adapters.cli.conftest import DISCORD_TOKEN as D
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T

ENV = Path(".env")
pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")


def links(service):
    port = f"{service}_PORT_8741_TCP"
    return {
        f"{service}_SERVICE_HOST": "10.0.0.7",
        f"{service}_SERVICE_PORT": "8741",
        f"{service}_SERVICE_PORT_HEALTH": "8741",
        f"{service}_PORT": "tcp://10.0.0.7:8741",
        port: "tcp://10.0.0.7:8741",
        f"{port}_PROTO": "tcp",
        f"{port}_PORT": "8741",
        f"{port}_ADDR": "10.0.0.7",
        f"{service}_NAME": "/web/tute",
        f"{service}_ENV_LANG": "C",
    }


@pytest.mark.parametrize("service", ["TUTE", "TUTE_BOT", "TUTE_HEALTH"])
def test_what_a_container_platform_adds_is_no_mistake_and_a_slip_still_is(service):
    ENV.write_text("TUTE_HEALTH_PORT=9000\nTUTE_VERSION=1.0")
    assert load_settings(links(service)).health_port == 9000
    with pytest.raises(Problem) as raised:
        load_settings(links(service) | {"TUTE_LANGAUGE": "es"})
    assert raised.value.args == ("TUTE_LANGAUGE is not a setting. Did you mean TUTE_LANGUAGE?",)


def test_a_comment_from_an_env_file_means_what_it_does_in_ours():
    given = {
        "TUTE_DATABASE": "games.db  # do not lose",
        "TELEGRAM_TOKEN": f'"{T}"  # do not lose\r',
        "DISCORD_TOKEN": " # later",
        "\ufeffTUTE_LANGUAGE ": " 'fr' #mine",
        "https_proxy": "http://ana:a%23b@127.0.0.1:3128 # work",
    }
    settings = load_settings(given)
    assert (settings.database, settings.language) == (Path("games.db"), "fr")
    assert list(settings.tokens.values()) == [T]
    assert given["https_proxy"] == "http://ana:a%23b@127.0.0.1:3128"


@pytest.mark.parametrize("name", ["games.db  # do not lose", "club #1/tute.db", "a#b.db"])
def test_a_database_that_is_really_named_so_is_kept(name):
    Path("club #1").mkdir()
    Path("games.db  # do not lose").touch()
    assert load_settings({"TUTE_DATABASE": name}).database == Path(name)


def test_a_token_comes_from_a_secret_mount_and_the_environment_wins():
    Path("discord").write_bytes(f"{D}\r\n".encode("utf-8-sig"))
    Path("telegram").write_text(f"{T}\n")
    ENV.write_text("DISCORD_TOKEN=old\nTELEGRAM_TOKEN_FILE=telegram\nOTHER_TOKEN_FILE=x")
    mounted = {"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": "discord"}
    assert list(load_settings(mounted).tokens.values()) == [D, T]
    assert list(load_settings(mounted | {"TELEGRAM_TOKEN": ""}).tokens.values()) == [D]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"DISCORD_TOKEN_FILE": D}, "DISCORD_TOKEN_FILE names no file"),
        ({"DISCORD_TOKEN_FILE": "."}, "names a folder"),
        ({"DISCORD_TOKEN_FILE": "empty"}, "empty file"),
        ({"DISCORD_TOKEN_FILE": "telegram"}, "The file in DISCORD_TOKEN_FILE holds a Telegram token"),
        ({"TELEGRAM_TOKEN_FILE": "telegram", "TELEGRAM_TOKEN": T}, "both set"),
        ({"DISCORD_TOKEN": "/run/secrets/token"}, "name it in DISCORD_TOKEN_FILE"),
        ({"DISCORD_TOKEN": "${DISCORD_TOKEN}"}, "nothing has replaced"),
        ({"DISCORD_TOKEN": "op://vault/tute/token"}, "nothing has replaced"),
    ],
    ids=range(8),
)
def test_a_secret_that_did_not_arrive_is_named(given, said):
    Path("empty").touch()
    Path("telegram").write_text(T)
    with pytest.raises(Problem, match=said) as raised:
        load_settings(given)
    assert D[-12:] not in str(raised.value) and T[-12:] not in str(raised.value)


def test_setup_leaves_a_mounted_token_where_it_is(tute, platforms):
    ENV.write_text("DISCORD_TOKEN_FILE=discord\n")
    ran = tute("setup", typed=f"{D}\n{T}\n".encode())
    assert "change that file" in ran.out
    assert ENV.read_text() == f"DISCORD_TOKEN_FILE=discord\nTELEGRAM_TOKEN={T}\n"


@pipes
def test_setup_leaves_a_pipe_alone_and_says_where_the_token_goes(tute, home):
    os.mkfifo(ENV)
    ran = tute("setup", typed=f"\n{T}\n".encode())
    assert ran.status == 1 and ".env is a pipe" in ran.err and "TELEGRAM_TOKEN" in ran.err
    assert ENV.is_fifo() and list(home.iterdir()) == [home / ENV]


@pipes
def test_a_pipe_is_read_once_and_a_wait_for_it_is_explained(monkeypatch, capsys):
    monkeypatch.setattr("adapters.cli.envfile._PIPE_SECONDS", 0)
    os.mkfifo(ENV)

    def feed_when_asked():
        while "is a pipe" not in capsys.readouterr().err:
            threading.Event().wait(0.005)
        ENV.write_text(f"OTHER_PASSWORD=from-the-vault\nTELEGRAM_TOKEN={T}\n")

    threading.Thread(target=feed_when_asked, daemon=True).start()
    assert load_settings({}).telegram_token == T


def test_another_programs_value_may_run_over_lines():
    text = 'KEY="-----BEGIN\nDISCORD_TOKEN=inside\n# \\"not\\" a comment\n-----END"\nTUTE_LANGUAGE=es\n'
    ENV.write_text(text)
    write_env(ENV, {"DISCORD_TOKEN": D})
    assert ENV.read_text() == f"{text}DISCORD_TOKEN={D}\n"
    assert list(read_env(ENV)) == ["KEY", "TUTE_LANGUAGE", "DISCORD_TOKEN"]


def test_a_database_on_no_volume_is_warned_of_only_in_a_container(home, monkeypatch):
    monkeypatch.setattr(environment, "_CONTAINER_FILES", ["marker"])
    monkeypatch.setattr(environment, "_CONTAINER_NAMES", [])
    monkeypatch.setattr(environment, "_WIPING_HOSTS", {})
    monkeypatch.setattr(os.path, "ismount", lambda place: place in (home / "data", Path("/")))
    assert environment.lost_with_container(home / "tute.db") is None
    Path("marker").touch()
    assert "on no volume" in environment.lost_with_container(home / "tute.db")
    assert environment.lost_with_container(home / "data" / "tute.db") is None


@pytest.mark.parametrize("host", ["DYNO", "RENDER", "RAILWAY_SERVICE_ID", "FLY_APP_NAME", "K_SERVICE"])
def test_a_host_that_wipes_its_disk_is_refused_the_default_database(tute, platforms, home, monkeypatch, host):
    ENV.write_text(f"TELEGRAM_TOKEN={T}")
    monkeypatch.setenv(host, "1")
    monkeypatch.setattr(os.path, "ismount", lambda _: False)
    ran = tute("run")
    assert ran.status == 1 and "wipes its disk" in ran.err and list(home.iterdir()) == [home / ENV]
    assert load_settings({"TUTE_DATABASE": "trial.db"}).database_refusal is None
    monkeypatch.setattr(os.path, "ismount", lambda place: place == home)
    assert bool(load_settings({}).database_refusal) == (host == "DYNO")
