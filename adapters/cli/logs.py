"""Setting up the log, with every token hidden."""

import logging
import sys
import threading
from collections.abc import Iterable

from adapters.cli.tokens import redact

log = logging.getLogger(__name__)

_OURS = ("adapters", "bot", "render", "engine")


class RedactingFormatter(logging.Formatter):
    """Hides tokens in the finished text, so tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._secrets)


class _Stream(logging.StreamHandler):  # type: ignore[type-arg]
    def handleError(self, record: logging.LogRecord) -> None:
        """Report a line that can't be written, without its arguments, which may hold a token."""
        if not isinstance(sys.exception(), OSError):
            print(f"A log line from {record.name}:{record.lineno} could not be written.", file=sys.stderr)


def start_logging(level: str, secrets: Iterable[str]) -> None:
    handler = _Stream()
    handler.setFormatter(RedactingFormatter(secrets))
    # Libraries stay at WARNING whatever the level: below it they print whole requests, hands included.
    handler.addFilter(lambda line: line.levelno >= logging.WARNING or line.name.partition(".")[0] in _OURS)
    ours = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(ours, logging.WARNING), handlers=[handler], force=True)
    for package in _OURS:
        logging.getLogger(package).setLevel(ours)
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _trace: _report(error)
    threading.excepthook = lambda failure: _report(failure.exc_value)
    sys.unraisablehook = lambda failure: _report(failure.exc_value)


def _report(error: BaseException | None) -> None:
    log.error("Unexpected error", exc_info=error)
