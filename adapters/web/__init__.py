"""The practice page: the same screens, in a browser on this computer."""

from pathlib import Path

LOCALES = Path(__file__).with_name("locales")
