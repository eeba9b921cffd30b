"""The one message that a new server gets."""

import logging

import discord

from adapters.discord.callers import place_of
from adapters.discord.slash import typed
from bot.club import Club
from bot.delivery.surface import Fault, Flooded, Surface, TransientFault

log = logging.getLogger(__name__)

_TRIES, _RETRY_SECONDS = 5, 10.0
_NEW_FOR = 7 * 24 * 3600


def is_new(guild: discord.Guild, now: float) -> bool:
    """Whether the bot joined lately. No event tells of a server that added it before its first run."""
    joined = guild.me.joined_at if guild.me else None
    return joined is not None and now - joined.timestamp() < _NEW_FOR


async def greet(club: Club, surface: Surface, guild: discord.Guild) -> None:
    channel = _greeting_channel(guild)
    place, locale = place_of(guild.id, channel.id if channel else guild.id), str(guild.preferred_locale.value)
    w = club.languages.first_of(club.config.language, locale)
    screen = await club.community_joined(place, locale, typed(w))
    if screen is None or channel is None:
        return

    async def post(tries: int) -> None:
        try:
            await surface.post(place, screen, await club.picture(screen), f"hi{guild.id}")
        except Fault as fault:
            log.info("Could not greet server %s: %s", guild.id, fault)
            if tries > 1 and isinstance(fault, Flooded | TransientFault):
                wait = fault.seconds if isinstance(fault, Flooded) else _RETRY_SECONDS
                club.clock.call_later(wait, lambda: club.tasks.spawn(post(tries - 1), "greeting a server"))

    await post(_TRIES)


def _greeting_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The server's own channel for arrivals, else the first where the bot and everyone may write."""
    if guild.me is None:
        return None
    usable = [c for c in guild.text_channels if c.permissions_for(guild.me).send_messages]
    if guild.system_channel in usable:
        return guild.system_channel
    common = [c for c in usable if c.permissions_for(guild.default_role).send_messages]
    return next(iter(common or usable), None)
