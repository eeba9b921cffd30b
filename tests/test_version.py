"""pip skips a wheel whose version it has installed, so a new schema must come with a new version."""

import re
import tomllib
from pathlib import Path

from bot.store.opening import newest_version

ROOT = Path(__file__).parents[1]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
# Each release's last migration. For a new migration, raise the version and add a line: never change one.
SCHEMAS = {
    "1.0.0": 4,
    "1.1.0": 11,
    "2.0.0": 30,
}


def test_a_new_migration_comes_with_a_new_version():
    assert list(SCHEMAS.items())[-1] == (VERSION, newest_version())


def test_the_changelog_has_every_version_newest_first():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.findall(r"^## (\S+)", changelog, re.MULTILINE) == list(reversed(SCHEMAS))
