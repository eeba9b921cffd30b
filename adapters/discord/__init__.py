"""Discord: slash commands and presses in, screens out. `service` is the way in."""

from pathlib import Path

LOCALES = Path(__file__).with_name("locales")
