"""Sends records to xtrain through a FIFO. It never waits, and never touches a disk."""

from __future__ import annotations

import json
import os
import sys
import time
from collections import deque
from typing import Any

# A write of up to PIPE_BUF bytes is never mixed with another process's.
FRAME_BYTES = (4096 if sys.platform == "linux" else 512) - 16
MAX_WAITING_FRAMES = 4096

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def members(fields: dict[str, Any]) -> str:
    """The members of a JSON object, each after a comma."""
    return "," + _encode(fields)[1:-1] if fields else ""


def number(value: float) -> float | str:
    """JSON has no NaN or infinity, so those are spelt out."""
    if value - value == 0:
        return value
    return "NaN" if value != value else "Infinity" if value > 0 else "-Infinity"


class OwnFile:
    """A descriptor that the job may close behind our back, and then reuse for a file of its own."""

    def __init__(self, path: str, flags: int) -> None:
        self._fd = os.open(path, flags, 0o600)
        self._identity = os.fstat(self._fd)[1:3]

    def fileno(self) -> int:
        if os.fstat(self._fd)[1:3] != self._identity:
            raise OSError("the job has closed the probe's file")
        return self._fd


class Channel:
    """A frame is `<pid> <text>`, or `<pid>+<text>` if the record goes on in the next, and a newline."""

    def __init__(self, folder: str) -> None:
        self._path = os.path.join(folder, "records")
        self._file: OwnFile | None = None
        self._frames: deque[bytes] = deque()
        self._turn = [True]
        self._pid = os.getpid()
        self.dropped = 0

    def send(self, kind: str, fields: dict[str, Any]) -> None:
        self.send_text(kind, time.time_ns(), members(fields))

    def send_text(self, kind: str, time_ns: int, fields: str) -> None:
        """For a step, whose record costs about 10 microseconds more through `json`."""
        if len(self._frames) >= MAX_WAITING_FRAMES:
            self.dropped += 1
        else:
            seconds = f"{time_ns // 10**9}.{time_ns // 100_000 % 10_000:04}"
            text = f'{{"probe":1,"type":"{kind}","pid":{self._pid},"time":{seconds}{fields}}}'.encode()
            frames = []
            while len(text) > FRAME_BYTES:
                frames.append(b"%d+%b\n" % (self._pid, text[:FRAME_BYTES]))
                text = text[FRAME_BYTES:]
            self._frames.extend((*frames, b"%d %b\n" % (self._pid, text)))
        self.flush()

    def flush(self) -> bool:
        """Gives whether nothing is left that a later call could send."""
        try:
            self._turn.pop()
        except IndexError:
            return False
        try:
            while self._frames:
                # As a reader too, we get no SIGPIPE if xtrain has gone.
                self._file = self._file or OwnFile(self._path, os.O_RDWR | os.O_NONBLOCK)
                os.write(self._file.fileno(), self._frames[0])
                self._frames.popleft()
        except BlockingIOError:
            return False
        except OSError as error:
            # One with no number is the job's own, such as a TimeoutError from its handler of SIGALRM.
            if isinstance(error, TimeoutError) and error.errno is None:
                raise
            self._file = None
        finally:
            self._turn.append(True)
        return True
