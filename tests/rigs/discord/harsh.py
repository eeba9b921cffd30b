"""Discord on a bad day, for both stand-ins: slow, out of order, rate limited, and with odd payloads."""

import re
from collections import Counter
from random import Random
from typing import NamedTuple

_QUICK, _UPLOAD = (0.1, 0.5), (0.5, 0.9)  # seconds, there and back
_CROWDED = 0.02  # of writes meet a 429 that their headers did not foretell
_ODD = 0.3  # of the fields below are left out
# A limit is so many calls in so many seconds, for one method and one channel, token or application.
_LIMITS = {"channels": (5, 5.0), "webhooks": (5, 2.0), "applications": (5, 20.0)}
_GLOBAL = (50, 1.0)
# The bot has no use for any of these.
_SPARE = frozenset(
    {
        *("attachment_size_limit", "version", "entitlements", "authorizing_integration_owners", "context"),
        *("discriminator", "avatar", "deaf", "mute", "pending", "premium_since", "position", "nsfw"),
        *("timestamp", "edited_timestamp", "tts", "pinned", "embeds", "mentions", "mention_roles"),
        *("mention_everyone", "proxy_url", "size", "message_count", "member_count", "rate_limit_per_user"),
    }
)


class Verdict(NamedTuple):
    headers: dict
    refusal: dict | None = None  # the body of a 429


class Harshness:
    """`now` reads the server's clock."""

    def __init__(self, seed, now):
        self._seed, self._now = seed, now
        self._draws = Counter()
        self._windows = {}  # key: (calls left, when they come back)
        luck = self._luck("skew")
        self.skew = luck.choice((-1, 1)) * luck.uniform(180, 2400)  # between its clock and the host's
        self.floods = 0

    def delays(self, method, path, upload):
        """Seconds before a request takes effect, and from then until its answer is back."""
        luck = self._luck(f"delay {method} {_route(path)}")
        whole = luck.uniform(*(_UPLOAD if upload else _QUICK))
        there = whole * luck.uniform(0.2, 0.9)
        return there, whole - there

    def count(self, method, path):
        kind, *ids = path.strip("/").split("/")
        if kind not in _LIMITS:
            return Verdict({})
        if kind != "webhooks":
            left, wait = self._spend("global", *_GLOBAL)
            if left < 0:
                return self._refuse({"X-RateLimit-Global": "true"}, wait, "global")
        calls, seconds = _LIMITS[kind]
        left, wait = self._spend((method, ids[kind == "webhooks"]), calls, seconds)
        headers = {
            "X-RateLimit-Limit": str(calls),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{self._now() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
            "X-RateLimit-Bucket": f"{method}-{kind}".lower(),
        }
        if left < 0:
            return self._refuse(headers, wait, "user")
        luck = self._luck(f"flood {method} {_route(path)}")
        if kind != "applications" and luck.random() < _CROWDED:
            return self._refuse(headers, luck.uniform(0.2, 1.5), "shared")
        return Verdict(headers)

    def event(self, name, payload):
        """A copy, with fields that nobody knows yet and without some that the documentation promises."""
        return _drifted(payload, self._luck(f"event {name}"), _SPARE)

    def answer(self, payload):
        return _drifted(payload, self._luck("answer"), ())

    def _spend(self, key, calls, seconds):
        now = self._now()
        if len(self._windows) > 5000:
            self._windows = {key: window for key, window in self._windows.items() if window[1] > now}
        left, until = self._windows.get(key, (0, now))
        if now >= until:
            left, until = calls, now + seconds
        self._windows[key] = left - 1, until
        return left - 1, until - now + 0.001

    def _refuse(self, headers, wait, scope):
        self.floods += 1
        body = {"message": "You are being rate limited.", "retry_after": wait, "global": scope == "global"}
        return Verdict(headers | {"Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": scope}, body)

    def _luck(self, purpose):
        """One stream for each purpose, so that the order in which threads finish changes little."""
        self._draws[purpose] += 1
        return Random(f"{self._seed} {purpose} {self._draws[purpose]}")


def _route(path):
    return re.sub(r"[^/]*\d[^/]*|(?<=/)[^/]{20,}", "*", path)


def _drifted(value, luck, spare):
    if isinstance(value, list):
        return [_drifted(item, luck, spare) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {k: _drifted(v, luck, spare) for k, v in value.items() if k not in spare or luck.random() > _ODD}
    if "id" in kept and luck.random() < _ODD:
        kept["field_of_next_year"] = {"kind": 99, "flags": [None]}
    return kept
