"""Text as editors and shells save it."""

import codecs


def encoding_of(start: bytes) -> str:
    """Judged from the first four bytes. A byte-order mark stays in the text, for the reader to drop."""
    if start.startswith(codecs.BOM_UTF32_LE) or start[1:4] == b"\0\0\0":
        return "utf-32-le"
    if start.startswith(b"\0\0"):
        return "utf-32-be"
    if start.startswith(codecs.BOM_UTF16_BE) or start[:1] == b"\0":
        return "utf-16-be"
    if start.startswith(codecs.BOM_UTF16_LE) or start[1:2] == b"\0":
        return "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    """A whole small file, with plain line ends."""
    try:
        text = data.decode(encoding_of(data[:4]))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    # PowerShell's >> appends UTF-16 to a file of any encoding, which leaves a zero after each letter.
    text = text.replace("\0", "").replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
