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

HEADER = struct.Struct(">QI")  # the job's number, and the size of what follows
PIPE_BYTES = 2**20  # room for several pictures, so that neither side waits for the other to read


def frame(number: int, message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(number, len(body)) + body


def _listen(jobs: "SimpleQueue[tuple[int, bytes]]") -> None:
    """The pipe closes however the parent ends, and this process goes with it, even in mid-job."""
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        number, size = HEADER.unpack(header)
        jobs.put((number, sys.stdin.buffer.read(size)))
    os._exit(0)


def _answer(number: int, job: bytes) -> bytes:
    try:
        return frame(number, (pickle.loads(job)(), None))
    except Exception as error:
        # Without the error's own text, which might name a card.
        trace = "".join(traceback.format_tb(error.__traceback__))
        return frame(number, (None, trace + type(error).__name__))


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a stray print is not read as an answer
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(answers, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    jobs: SimpleQueue[tuple[int, bytes]] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    try:
        while True:
            answers.write(_answer(*jobs.get()))
            answers.flush()
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
