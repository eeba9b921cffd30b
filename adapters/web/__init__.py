"""The live table in a browser: as the practice page, and for seats that are opened from a chat."""

from pathlib import Path

LOCALES = Path(__file__).with_name("locales")
