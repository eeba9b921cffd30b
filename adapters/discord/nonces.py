"""Posting a message so that a retry can't duplicate it."""

import secrets
from contextlib import suppress
from hashlib import blake2s

import discord

from adapters.discord.draft import Draft
from adapters.discord.faults import UnknownMessage, as_faults

_NONCE_BYTES = 12  # Discord takes 25 characters
_REPEATABLE_TRIES = 3


async def post_once(
    channel: discord.PartialMessageable, draft: Draft, key: str, *, wait_out_floods: bool = False
) -> discord.Message:
    """Post the draft, or return the message that was posted with this key in the last few minutes.

    Discord knows a nonce across all channels, and refuses one whose message has since been deleted.
    """

    async def post(nonce: str) -> discord.Message:
        async with as_faults("posting a message", wait_out_floods=wait_out_floods):
            return await channel.send(**draft.to_send(), nonce=nonce)

    for attempt in range(_REPEATABLE_TRIES):
        with suppress(UnknownMessage):
            return await post(
                blake2s(f"{channel.id} {key} {attempt}".encode(), digest_size=_NONCE_BYTES).hexdigest()
            )
    return await post(secrets.token_hex(_NONCE_BYTES))
