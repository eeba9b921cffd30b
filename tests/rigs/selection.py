"""What a run takes. `--all` takes everything, and the default run leaves out what costs most for least:

- tests marked `slow`;
- all but one case of each scenario, such as its other platform, languages or games;
- two games in three, in a test that is repeated for each game;
- the daily backup and the safeguards file, except in the tests of those;
- Telegram's menus in other languages, except in the tests of menus.
"""

import inspect
import re
from collections import defaultdict
from functools import cache
from zlib import crc32

import pytest

from adapters.telegram import menu
from bot.language.words import Languages
from tests.rigs.stage import AT_ONCE

# Every test in such a file is `slow`. Elsewhere a test carries the mark itself.
_SLOW_FILES = re.compile(r"tests/trials/|(_trial|_monkey|_process)\.py|test_browser")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the slow tests, and every case of each scenario")


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: uses a browser or a real process, or takes over 0.2 s; needs --all"
    )
    config.addinivalue_line("markers", "every(parameter): each of its values is a scenario of its own")


def pytest_itemcollected(item):
    if _SLOW_FILES.search(item.nodeid.partition("::")[0]):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)  # after -k and -m, so that `-k telegram` gets Telegram's cases
def pytest_collection_modifyitems(config, items):
    if config.getoption("--all"):
        return
    # A run that names only slow tests means them.
    quick = [item for item in items if not item.get_closest_marker("slow")] or items
    cases = defaultdict(list)
    for item in quick:
        cases[_scenario_of(item)].append(item)
    # By its name, so that a scenario plays the same case whatever else is run.
    kept = {each[crc32(name.encode()) % len(each)] for name, each in cases.items()}
    kept -= _other_games(kept, quick)
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def _other_games(kept, items):
    """The cases to leave out of the tests that are repeated for each game. Each test keeps another third."""
    by_test = defaultdict(list)
    for item in items:
        if item in kept and "mode" in getattr(getattr(item, "callspec", None), "params", ()):
            by_test[item.nodeid.partition("[")[0]].append(item)
    return {
        item
        for name, each in by_test.items()
        for n, item in enumerate(each, crc32(name.encode()))
        if len(each) >= 6 and n % 3
    }


def _scenario_of(item):
    """A name that the cases of one scenario share. A scenario is a test that runs a whole bot."""
    fixtures = getattr(item, "fixturenames", ())
    runs_a_bot = "tmp_path" in fixtures and "books" not in fixtures
    if not (runs_a_bot and inspect.iscoroutinefunction(item.function)):
        return item.nodeid
    apart = (str(item.callspec.params[mark.args[0]]) for mark in item.iter_markers("every"))
    return " ".join((item.nodeid.partition("[")[0], *apart))


@pytest.fixture(autouse=True)
def backups_only_where_tested(request, monkeypatch):
    """Making their files is half the cost of starting a bot."""
    tested = request.path.parent.name in ("backups", "cli", "store") or "restore" in request.node.name
    if not (tested or request.config.getoption("--all")):
        monkeypatch.setitem(AT_ONCE, "keep_backups", False)


@pytest.fixture(autouse=True)
def menus_only_where_tested(request, monkeypatch):
    """Writing them all takes 30 requests at each start of a bot."""
    tested = request.path.parent.name == "cli" or re.search("menu|language|commands", request.node.name)
    if not (tested or request.config.getoption("--all")):
        monkeypatch.setattr(
            menu, "_OURS", [(scope, language) for scope, language in menu._OURS if not language]
        )


_languages = cache(Languages)


@pytest.fixture(autouse=True)
def catalogues_loaded_once(request, monkeypatch):
    if not request.config.getoption("--all"):
        monkeypatch.setattr("bot.club.Languages", _languages)
