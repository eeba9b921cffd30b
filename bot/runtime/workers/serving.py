"""A worker's own side. It reads jobs from standard input and answers on standard output.

It is started with `python -m`, not by multiprocessing, which would import the whole bot a second time.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

HEADER = struct.Struct(">QI")  # the job's number, and the size of what follows
PIPE_BYTES = 2**20  # room for several pictures, so that neither side waits for the other to read


def frame(number: int, message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(number, len(body)) + body


def without_cards(error: Exception) -> str:
    """Format an error's traceback without its message, which might name a card."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__


def _listen(pipe: BinaryIO, jobs: "SimpleQueue[tuple[int, bytes]]") -> None:
    """Queue the jobs as they come. Exit, even in mid-job, when the pipe closes: the parent has ended."""
    while len(header := pipe.read(HEADER.size)) == HEADER.size:
        number, size = HEADER.unpack(header)
        jobs.put((number, pipe.read(size)))
    os._exit(0)


def _answer(number: int, job: bytes) -> bytes:
    try:
        return frame(number, (pickle.loads(job)(), None))
    except Exception as error:
        return frame(number, (None, without_cards(error)))


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a stray print is not read as an answer
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(answers, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    # On Windows, loading a library can hang while another thread is reading standard input itself.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    jobs: SimpleQueue[tuple[int, bytes]] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, jobs), daemon=True).start()
    try:
        while True:
            answers.write(_answer(*jobs.get()))
            answers.flush()
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
