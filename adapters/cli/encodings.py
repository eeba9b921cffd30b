"""Which of the encodings that editors and shells save text in."""

from charset_normalizer import from_bytes

from adapters.cli.problems import Problem

_READ = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def encoding_of(data: bytes, name: object, *, noise: float = 0.2) -> str:
    """`noise` is how unlike prose the text may be. A byte-order mark may stay, for the reader to drop."""
    match = from_bytes(data, cp_isolation=_READ, threshold=noise, preemptive_behaviour=False).best()
    if match is None:
        raise Problem(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return match.encoding
