import logging
import sys
import threading

import pytest

from adapters.cli.logs import start_logging
from adapters.cli.tokens import redact
from tests.adapters.cli.conftest import DISCORD_TOKEN, TELEGRAM_TOKEN, logging_put_back


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"Authorization: Bot {DISCORD_TOKEN}", "Authorization: Bot [hidden]"),
        (f"POST /bot{TELEGRAM_TOKEN}/getMe", "POST /bot[hidden]/getMe"),
        (f"/file/bot{TELEGRAM_TOKEN.replace(':', '%3A')}/a", "/file/bot[hidden]/a"),
        ("PATCH /webhooks/12/sEcReT/messages/3", "PATCH /webhooks/12/[hidden]/messages/3"),
        ("POST /interactions/12/sEcReT/callback", "POST /interactions/12/[hidden]/callback"),
        ("{'token': 'aW50ZXJhY3Rpb246MTIzOmFiYw'}", "{'token': '[hidden]'}"),
        ("via http://ana:hunter2@127.0.0.1:3128", "via http://[hidden]@127.0.0.1:3128"),
        ("Table 12 in bot.tables.keeper at 12:30:01", "Table 12 in bot.tables.keeper at 12:30:01"),
    ],
    ids=range(8),
)
def test_tokens_are_known_by_their_shape(text, shown):
    assert redact(text) == shown


def test_no_way_into_the_log_shows_a_token(capsys):
    token = "1:odd"  # of no usual shape

    def fail():
        try:
            raise OSError(f"/bot{token}/getMe")
        except OSError as error:
            raise RuntimeError(token) from error

    with logging_put_back():
        start_logging("debug", [token])
        logging.getLogger("bot.tables").debug("ours %s", token)
        logging.getLogger("bot.tables").info("%d", token)
        logging.getLogger("discord.http").info("a whole request")
        thread = threading.Thread(target=fail)
        thread.start()
        thread.join()
        sys.excepthook(KeyError, KeyError(token), None)
    log = capsys.readouterr().err
    assert token not in log and "a whole request" not in log
    for line in ("ours [hidden]", "could not be written", "/bot[hidden]/getMe", "KeyError: '[hidden]'"):
        assert line in log
