import re
from pathlib import Path

import pytest

from adapters.cli.envfile import read_env, write_env
from adapters.cli.problems import Problem
from adapters.cli.settings import EXPECTED, load_settings
from bot.config import Config
from tests.adapters.cli.conftest import DISCORD_TOKEN as D
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T

ROOT = Path(__file__).parents[3]
ENV = Path(".env")
SHOWN = ("HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE")
CLEAN = f"DISCORD_TOKEN={D}\nTELEGRAM_TOKEN={T}\nTUTE_DATABASE=peña.db\nTUTE_COMPUTER_PAUSE=0.5\n"
CLEAN += "TUTE_LANGUAGE=es\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        re.sub(r"=(.*)", r'="\1"', CLEAN).encode(),
        re.sub(r"=(.*)", r"=“\1”", CLEAN).encode(),
        re.sub(r"(\w+)=(.*)", r"\n  export \1 = '\2'  # mine", CLEAN).encode(),
        CLEAN.replace(D, f"Bot {D}").replace(T, f"bot{T}").encode(),
        CLEAN.replace("TUTE_LANGUAGE=es", "tute_language=ES_es").replace("0.5", "0,5").encode(),
        f"{CLEAN}DISCORD_TOKEN=\nTUTE_HEALTH_PORT= # none\nEDITOR=vi\n".encode(),
    ],
    ids=range(12),
)
def test_an_env_file_reads_the_same_however_it_was_saved(saved):
    ENV.write_bytes(saved)
    settings = load_settings({})
    assert list(settings.tokens.values()) == [D, T]
    assert settings.config == Config(Path("peña.db"), "es", 0.5)
    assert D not in repr(settings) and T not in repr(settings)


@pytest.mark.parametrize(
    "saved", [CLEAN.encode() + "A=b\r\n".encode("utf-16-le"), bytes(range(256))], ids=range(2)
)
def test_an_env_file_in_mixed_or_no_encoding_is_to_be_saved_as_utf_8(saved):
    ENV.write_bytes(saved)
    with pytest.raises(Problem, match="Save it as UTF-8"):
        load_settings({})


def test_a_quoted_windows_path_keeps_its_backslashes():
    ENV.write_text(r'TUTE_DATABASE="C:\tute\new.db"')
    assert str(load_settings({}).database) == r"C:\tute\new.db"


def test_the_environment_wins_and_can_switch_a_platform_off():
    ENV.write_text(CLEAN, encoding="utf-8")
    settings = load_settings({"DISCORD_TOKEN": "", "TUTE_LANGUAGE": '"fr"', "TUTE_RATE_LIMITS": "Off"})
    assert (list(settings.tokens.values()), settings.language, settings.rate_limits) == ([T], "fr", False)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("TUTE_LANGAUGE=es", "TUTE_LANGAUGE is not a setting. Did you mean TUTE_LANGUAGE?"),
        (f"TUTE_DISCORD_TOKEN={D}", "Did you mean DISCORD_TOKEN?"),
        (f"TELEGRAM_BOT_TOKEN={T}", "Did you mean TELEGRAM_TOKEN?"),
        ("TUTE_XYZZY=1", "The settings are"),
        ("TUTE_LANGUAGE=de", "TUTE_LANGUAGE must be one of en, es, fr, not 'de'."),
        ("TUTE_LANGUAGE=estonian", "TUTE_LANGUAGE must be"),
        (f"TUTE_LANGUAGE={T}", "TUTE_LANGUAGE must be"),
        ("TUTE_COMPUTER_PAUSE=-1", "from 0 to 60 seconds"),
        ("TUTE_COMPUTER_PAUSE=nan", "from 0 to 60 seconds"),
        ("TUTE_RATE_LIMITS=maybe", "on or off"),
        ("TUTE_HEALTH_PORT=70000", "port number"),
        ("TUTE_DATABASE=:memory:", "path of a file"),
        ("DISCORD_API_URL=http://127.0.0.1:1", "/api/v10"),
        ("DISCORD_GATEWAY_URL=ws://127.0.0.1:port", "ws://"),
        (f"TELEGRAM_API_URL=http://127.0.0.1:1/bot{T}", "the part before"),
        (f"DISCORD_TOKEN={T}\nTELEGRAM_TOKEN={D}", "swapped"),
        (f"DISCORD_TOKEN={T}", "belongs in TELEGRAM_TOKEN"),
        (f"DISCORD_TOKEN={D[-32:]}", "client secret"),
        (f"TELEGRAM_TOKEN={T[:20]} {T[20:]}", "not a Telegram bot token"),
        (f"# mine\n\n{D}", "Line 3 of .env is not NAME=value"),
        (f'\nDISCORD_TOKEN="{D}', "Line 2 of .env"),
        (f'$env:DISCORD_TOKEN="{D}"', "Line 1 of .env"),
        ("#" * 70_000, "over 64 KB"),
    ],
    ids=range(23),
)
def test_a_mistake_gets_one_line_that_shows_no_token(text, said):
    ENV.write_text(text)
    with pytest.raises(Problem) as raised:
        load_settings({})
    (line,) = raised.value.args
    assert said in line and "\n" not in line
    assert D[-12:] not in line and T[-12:] not in line


def test_a_misspelt_name_in_the_environment_is_caught_too():
    with pytest.raises(Problem, match="Did you mean TUTE_DATABASE"):
        load_settings({"TUTE_DATABSE": "x.db", "DISCORD_TOKENS": "another program's"})


def test_the_example_and_the_manual_list_every_setting():
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    assert set(re.findall(r"^#?([A-Z_]+)=", example, re.MULTILINE)) == {*EXPECTED, *SHOWN}
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == {*EXPECTED, *SHOWN}
    ENV.write_text(example)
    assert load_settings({}).config == Config(Path("tute.db"))
    ENV.write_text(re.sub(r"^#(?![A-Z]+_TOKEN_FILE)(?=[A-Z])", "", example, flags=re.MULTILINE))
    assert load_settings({}).config == Config(
        Path("tute.db"),
        language="es",
        contact="owner@example.org",
        backups=Path("backups"),
        public_url="https://tute.example.org",
    )


def test_saving_a_token_keeps_every_other_line():
    text = "# peña\r\n\r\nexport discord_token=old\r\nOTHER='a b'  # c\r\nDISCORD_TOKEN=older\r\nLAST=1"
    ENV.write_bytes(text.encode("utf-16"))
    write_env(ENV, {"DISCORD_TOKEN": D, "TELEGRAM_TOKEN": T})
    kept = f"# peña\n\nDISCORD_TOKEN={D}\nOTHER='a b'  # c\nLAST=1\nTELEGRAM_TOKEN={T}\n"
    assert ENV.read_text(encoding="utf-8") == kept
    assert read_env(ENV)["OTHER"] == "a b" and list(Path().iterdir()) == [ENV]


def test_switching_rate_limits_off_changes_nothing_else():
    assert load_settings({"TUTE_RATE_LIMITS": "off"}).config == Config(Path("tute.db"), rate_limits=False)
