"""Serves the page's files, compressed once and kept in memory.

All but the page itself lie under a hash of their content, so a browser keeps them for good.
"""

import gzip
import hashlib
import json
from importlib.resources import files
from pathlib import PurePath
from string import Template

from aiohttp import web

from render.deck import Deck

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_PRACTICE_ONLY = ("practice.js", "form.js")


class PageFiles:
    def __init__(self, entry: str) -> None:
        """`entry` names the page: "live" or "practice"."""
        found = sorted((files(__package__) / "page").iterdir(), key=lambda file: file.name)
        contents = {file.name: file.read_bytes() for file in found if PurePath(file.name).suffix in _TYPES}
        contents["deck.json"] = json.dumps(Deck().drawings()).encode()
        self.release = hashlib.sha256(b"".join(contents.values())).hexdigest()[:12]
        # Named in the page, so that they load side by side and not one import after another.
        modules = (name for name in contents if name.endswith(".js") and name not in _PRACTICE_ONLY)
        preloads = "".join(f'<link rel="modulepreload" href="{self.release}/{name}">' for name in modules)
        page = Template(contents[f"{entry}.html"].decode()).substitute(release=self.release, modules=preloads)
        served = {f"/{self.release}/{name}": body for name, body in contents.items() if ".html" not in name}
        self._gzipped = {path: gzip.compress(body) for path, body in (served | {"/": page.encode()}).items()}

    def routes(self) -> list[web.RouteDef]:
        return [web.get(path, self._serve) for path in self._gzipped]

    async def _serve(self, request: web.Request) -> web.Response:
        body, suffix = self._gzipped[request.path], PurePath(request.path).suffix
        headers = {"Content-Type": _TYPES[suffix or ".html"], "Vary": "Accept-Encoding"}
        if suffix:
            headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=gzip.decompress(body), headers=headers)
        return web.Response(body=body, headers=headers | {"Content-Encoding": "gzip"})
