"""What the owner decides about the bot as a whole."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Config:
    database: Path
    language: str | None = None  # for communities that have not chosen; None follows the platform's hints
    computer_pause: float = 1.2  # seconds
    rate_limits: bool = True  # off only for a server of one's own that has none
    open_play: bool = True  # whether people of different communities may share a table
    contact: str = ""  # how players reach the owner
    public_url: str = ""  # where players reach the live table; "" for none
    backups: Path | None = None  # their folder; None for `backups`, beside the database
    keep_backups: bool = True  # off for a database that nobody would miss
    onlookers_wait: float = 8.0  # seconds of a still table, before screens that skipped a card catch up
