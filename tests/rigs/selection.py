"""Which tests a run takes: the quick ones by default, and every one with `--all`."""

import re
from itertools import cycle

import pytest

PLATFORMS = ("discord", "telegram")
# Every test in such a file is `slow`. Elsewhere a test carries the mark itself.
_SLOW_FILES = re.compile(r"tests/trials/|(_trial|_monkey|_process)\.py|test_browser")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the slow tests, and play on both platforms")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: uses a browser, a real process or a long trial; needs --all")


def pytest_itemcollected(item):
    if _SLOW_FILES.search(item.nodeid.partition("::")[0]):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)  # after -k and -m, so that `-k telegram` gets all of Telegram's
def pytest_collection_modifyitems(config, items):
    if config.getoption("--all"):
        return
    # A run that names only slow tests means them.
    quick = [item for item in items if not item.get_closest_marker("slow")] or items
    kept = _one_platform_each(quick)
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def _one_platform_each(items):
    """Of two tests whose ids differ only in `discord` and `telegram`, keep one. The platforms take turns."""
    twins = {}
    for item in items:
        name, _, parameters = item.nodeid.removesuffix("]").partition("[")
        others = tuple(part for part in parameters.split("-") if part not in PLATFORMS)
        twins.setdefault((name, others), []).append(item)
    turns = cycle(range(len(PLATFORMS)))
    return {each[next(turns)] if len(each) > 1 else each[0] for each in twins.values()}
