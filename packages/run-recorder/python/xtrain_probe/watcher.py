"""A thread that gives xtrain this process's stack when it asks, with no signal and no ptrace.

It needs the GIL, so it keeps putting off a timer that does not.
"""

from __future__ import annotations

import _thread
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .held_gil import HeldGilTimer
from .process import PROBE_FOLDER

TICK_SECONDS = 0.5
MAX_FRAMES = 64


def stack_of(thread: int) -> list[dict[str, Any]]:
    frames = []
    frame = sys._current_frames().get(thread)
    while frame is not None:
        code = frame.f_code
        if not code.co_filename.startswith(PROBE_FOLDER):
            frames.append({"file": code.co_filename, "line": frame.f_lineno or 0, "function": code.co_name})
        frame = frame.f_back
    return frames[:MAX_FRAMES]


def count_threads() -> int:
    try:
        return len(os.listdir("/proc/self/task"))
    except OSError:
        return 0


def last_collective(torch: Any) -> dict[str, Any] | None:
    """By torch's flight recorders: the oldest collective that has not ended, or else the latest."""
    entries: list[dict[str, Any]] = []
    for name in ("_dump_fr_trace_json", "_dump_nccl_trace_json"):
        dump = getattr(getattr(torch._C, "_distributed_c10d", None), name, None)
        entries += json.loads(dump(True, False)).get("entries", []) if dump else []
    if not entries:
        return None
    entries.sort(key=lambda entry: entry.get("time_created_ns", 0))
    active = [entry for entry in entries if not entry.get("retired") and entry.get("state") != "completed"]
    entry = active[0] if active else entries[-1]
    return {
        "name": entry["profiling_name"].rpartition(":")[2].replace("all_reduce_barrier", "barrier"),
        "group": str(entry["process_group"][0]),
        "number": entry["collective_seq_id"],
        "isDone": not active,
    }


class Watcher:
    """It is stopped for a fork, about which Python warns in a process with threads, and for the exit."""

    def __init__(
        self, folder: str, timer: HeldGilTimer, on_tick: Callable[[], None], answer: Callable[[], dict[str, Any]]
    ) -> None:
        self._timer = timer
        self._folder = folder
        self._on_tick = on_tick
        self._answer = answer
        self._answered = self._question()
        self._stop = _thread.allocate_lock()
        self._ended = _thread.allocate_lock()
        self._native_id = 0
        self.is_running = False

    def start(self) -> None:
        self.is_running = True
        self._stop, self._ended = _thread.allocate_lock(), _thread.allocate_lock()
        self._stop.acquire()
        self._ended.acquire()
        # A new thread inherits the mask, so no signal for the job ever lands on it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            _thread.start_new_thread(self._run, (self._stop, self._ended))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def stop(self) -> None:
        if not self.is_running:
            return
        others = count_threads() - 1 - self._timer.is_set
        self.is_running = False
        self._stop.release()
        self._ended.acquire(timeout=1)
        with suppress(OSError):
            self._timer.set(False)
        # The kernel still counts a thread for a moment after its last line, and the timer's too.
        deadline = time.monotonic() + 0.2
        own_task = f"/proc/self/task/{self._native_id}"
        while (os.path.exists(own_task) or count_threads() > max(others, 1)) and time.monotonic() < deadline:
            time.sleep(0.0002)
        time.sleep(0.001)

    def _path(self, suffix: str) -> str:
        return os.path.join(self._folder, f"{os.getpid()}.{suffix}")

    def _question(self) -> int:
        try:
            return os.stat(os.path.join(self._folder, "ask")).st_size
        except OSError:
            return 0

    def _run(self, stop: Any, ended: Any) -> None:
        self._native_id = _thread.get_native_id()
        try:
            while True:
                self._tick()
                if stop.acquire(timeout=TICK_SECONDS):
                    break
        except Exception:
            # The folder has gone with xtrain, or has no room. py-spy can still take the stack.
            pass
        finally:
            with suppress(OSError):
                self._timer.set(False)
            ended.release()

    def _tick(self) -> None:
        self._timer.set(self.is_running)
        self._on_tick()
        question = self._question()
        if question != self._answered:
            self._answered = question
            # The timer must not fire because this thread waits while others run.
            self._timer.set(False)
            with open(self._path("new"), "w", encoding="utf-8") as file:
                json.dump({"question": question, **self._answer()}, file)
            os.replace(self._path("new"), self._path("stack"))
            self._timer.set(self.is_running)
