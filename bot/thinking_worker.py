"""The process where searches run. It reads jobs from standard input and answers on standard output.

It is started with `python -m`, not by multiprocessing, which would import the whole bot a second time.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from queue import SimpleQueue
from random import Random

HEADER = struct.Struct(">I")


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def _listen(jobs: "SimpleQueue[bytes]") -> None:
    """The pipe closes however the parent ends, and this process goes with it, even in mid-search."""
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        jobs.put(sys.stdin.buffer.read(*HEADER.unpack(header)))
    os._exit(0)


def _answer(job: bytes) -> bytes:
    try:
        search, arguments, seed, effort = pickle.loads(job)
        return frame((search(*arguments, Random(seed), effort=effort), None))
    except Exception as error:
        # Without the error's own text, which might name a card.
        return frame((None, "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__))


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    try:
        while True:
            sys.stdout.buffer.write(_answer(jobs.get()))
            sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
