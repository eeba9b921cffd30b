"""Writes palette indices as a PNG.

Pillow can, but compression would then be most of a picture's cost. ISA-L's deflate is about five times
faster at the same size, and a palette PNG needs only four chunks round it.
"""

from struct import pack
from zlib import crc32

from PIL import Image

try:
    from isal.isal_zlib import compress
except ImportError:  # ISA-L is built for x86-64 and ARM64 only
    from zlib import compress

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3


def encode(pixels: Image.Image, colours: bytes) -> bytes:
    width, height = pixels.size
    # Each row starts with its filter, and 0 is none: cropping past the left edge adds that column.
    rows = pixels.crop((-1, 0, width, height)).tobytes()
    chunks = {
        b"IHDR": pack(">IIBBxxx", width, height, _BITS, _PALETTE_COLOUR),
        b"PLTE": colours,
        b"IDAT": compress(rows, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        pack(">I", len(body)) + name + body + pack(">I", crc32(body, crc32(name)))
        for name, body in chunks.items()
    )
