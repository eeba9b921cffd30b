"""The page has no password, so no other site may use it through the player's browser."""

from aiohttp import web
from aiohttp.typedefs import Handler

MAX_BODY = 4096

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@web.middleware
async def own_origin_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        _check(request)
        response = await handler(request)
    except web.HTTPException as refusal:
        refusal.headers.update(_HEADERS)
        raise
    response.headers.update(_HEADERS)
    return response


def _check(request: web.Request) -> None:
    # Any other name is a site that has pointed its DNS here. The port may differ, behind an SSH tunnel.
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    if name not in ("127.0.0.1", "localhost") or (port and not port.isdecimal()):
        raise web.HTTPForbidden(text="This page answers only at 127.0.0.1 and localhost.")
    own = f"http://{host}"
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if request.headers.get("Origin", own) != own or (foreign and request.path != "/"):
        raise web.HTTPForbidden(text="This page answers only its own origin.")
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="The body must be application/json.")
