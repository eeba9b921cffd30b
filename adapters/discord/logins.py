"""The day's limit on gateway logins. Discord resets a token that goes past it."""

import math
from typing import NamedTuple

import discord
from discord.http import Route

from adapters.errors import PlatformUnreachable


class LoginsSpent(PlatformUnreachable):
    def __init__(self) -> None:
        super().__init__("Discord keeps ending the session, and the day's logins are spent.")


class LoginLimit(NamedTuple):
    gateway: str | None = None
    shards: int = 1  # each takes a login
    total: float = math.inf
    left: float = math.inf
    renewed_in: float = 0  # seconds

    @property
    def spent(self) -> bool:
        return self.left < self.shards


async def login_limit(client: discord.Client) -> LoginLimit:
    """Ask Discord for the gateway's address, the number of shards and the logins that are left."""
    try:
        answer = await client.http.request(Route("GET", "/gateway/bot"))
    except discord.NotFound:  # the owner's own relay need not have this route
        return LoginLimit()
    limit = answer.get("session_start_limit") or {}
    return LoginLimit(
        answer.get("url"),
        answer.get("shards") or 1,
        limit.get("total", math.inf),
        limit.get("remaining", math.inf),
        limit.get("reset_after", 0) / 1000,
    )
