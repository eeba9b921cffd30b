"""Signs in a player who opened the live table as a Mini App."""

import hashlib
import hmac
import json
from urllib.parse import parse_qsl

from telegram import User

from adapters.telegram import trimming
from adapters.telegram.incoming import person_of
from bot.model.people import Person
from bot.runtime.clock import HOUR

_LONGEST = 8192  # characters; real ones have a few hundred


def signed_in(init_data: str, token: str, now: float) -> Person | None:
    """The person whom Telegram vouches for. None if the data was altered, or signed over an hour from now."""
    if len(init_data) > _LONGEST:
        return None
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, strict_parsing=True, errors="strict")
        fields = dict(pairs)
        if len(fields) != len(pairs) or not hmac.compare_digest(
            fields.pop("hash").encode(), _signature(fields, token).encode()
        ):
            return None
        if abs(now - int(fields["auth_date"])) > HOUR:
            return None
        return person_of(User.de_json(trimming.user(json.loads(fields["user"]))))
    except (KeyError, ValueError):
        return None


def _signature(fields: dict[str, str], token: str) -> str:
    key = hmac.digest(b"WebAppData", token.encode(), hashlib.sha256)
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    return hmac.digest(key, signed.encode(), hashlib.sha256).hex()
