"""Writes palette indices as a PNG.

Pillow can, but compression would then be most of a picture's cost. ISA-L's deflate is about five times
faster at the same size, and a palette PNG needs only four chunks round it.
"""

from struct import pack
from zlib import crc32

from render.tiles import Pixels

try:
    from isal.isal_zlib import compress
except ImportError:  # ISA-L is built for x86-64 and ARM64 only
    from zlib import compress

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3


def encode(rows: Pixels, colours: bytes) -> bytes:
    """A palette PNG of `rows`, each of which starts with its filter byte, 0 for none."""
    height, width = rows.shape[0], rows.shape[1] - 1
    chunks = {
        b"IHDR": pack(">IIBBxxx", width, height, _BITS, _PALETTE_COLOUR),
        b"PLTE": colours,
        b"IDAT": compress(rows.data, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        pack(">I", len(body)) + name + body + pack(">I", crc32(body, crc32(name)))
        for name, body in chunks.items()
    )
