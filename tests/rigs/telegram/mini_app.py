"""What Telegram hands to a page that it opens as a Mini App."""

import hmac
import json
from urllib.parse import quote, urlencode

from tests.rigs.telegram.world import TOKEN


def init_data(user, now, token=TOKEN, **more):
    fields = {"user": json.dumps(user, ensure_ascii=False), "auth_date": str(int(now)), **more}
    signed = "\n".join(sorted(f"{name}={value}" for name, value in fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    return urlencode(fields | {"hash": hmac.digest(key, signed.encode(), "sha256").hex()}, quote_via=quote)
