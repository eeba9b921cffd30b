"""Which of the encodings that editors and shells save text in."""

from charset_normalizer import from_bytes

from adapters.cli.problems import Problem

_READ = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def encoding_of(data: bytes, name: object) -> str:
    """A byte-order mark may stay in the text, for the reader to drop."""
    if (match := from_bytes(data, cp_isolation=_READ, preemptive_behaviour=False).best()) is None:
        raise Problem(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return match.encoding
