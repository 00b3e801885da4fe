"""Lets xtrain take the stacks of a process in which one call holds the GIL, with no signal and no ptrace.

faulthandler's timer writes stacks without the GIL, which is safe only while no Python code runs. But it also
fires when a suspended job resumes. So it writes to a FIFO that is kept full: it waits at its first word,
before it has read any frame, until xtrain has seen that the process is stuck and reads the FIFO.
"""

import _thread
import os
import sys

from .as_importlib_bootstrap import ImportWatch, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The timer fires if the probe's thread cannot set it again for so long. xtrain waits longer for an answer.
HELD_SECONDS = 3.0
# No FIFO holds more by default, even with 64 KiB pages.
FIFO_BYTES = 1 << 20


class Gate:
    """The FIFO. Each step is a C call that keeps the GIL, so no frame changes while the timer is let through."""

    def __init__(self, path: str, set_timer: "Callable[..., None]", cancel_timer: "Callable[[], None]") -> None:
        from functools import partial

        from .channel import OwnFile

        ctypes: Any = sys.modules["ctypes"]
        libc = ctypes.PyDLL(None)
        if not os.path.exists(path):
            os.mkfifo(path, 0o600)
        self._files = [
            OwnFile(path, os.O_RDWR | os.O_NONBLOCK),
            OwnFile(path, os.O_WRONLY),
            OwnFile(os.devnull, os.O_WRONLY),
        ]
        both_ends, blocking, nowhere = (file.fileno() for file in self._files)
        self._files.append(OwnFile(os.devnull, os.O_WRONLY))
        output = self._files[-1].fileno()
        buffer, size = ctypes.create_string_buffer(FIFO_BYTES), ctypes.c_size_t(FIFO_BYTES)
        self._cancel = cancel_timer
        # Cancelling waits for a timer that has fired, so that one is first sent on to /dev/null.
        self._clear = [partial(libc.dup3, nowhere, output, os.O_CLOEXEC), partial(libc.read, both_ends, buffer, size)]
        self._set = [
            partial(libc.write, both_ends, buffer, size),
            partial(libc.dup3, blocking, output, os.O_CLOEXEC),
            partial(set_timer, HELD_SECONDS, file=output),
        ]

    def reset(self, is_set: bool) -> None:
        from operator import methodcaller

        try:
            for file in self._files[:-1]:
                file.fileno()
        except OSError:
            # With its FIFO closed, a timer that has fired does not wait.
            self._cancel()
            raise
        list(map(methodcaller("__call__"), [*self._clear, self._cancel, *(self._set if is_set else ())]))


class HeldGilTimer:
    """There is one such timer in a process. Once the job uses it, it is the job's."""

    is_muted = False

    def __init__(self, imports: ImportWatch) -> None:
        self._imports = imports
        self._functions: tuple[Callable[..., None], Callable[[], None]] | None = None
        self._is_ours = sys.platform == "linux"
        self.begin()
        imports.after("faulthandler", self._share)

    def begin(self) -> None:
        """Call it again in a forked child."""
        self._turn = _thread.RLock()  # type: ignore[attr-defined,unused-ignore]
        self._gate: Gate | None = None
        self.is_set = False

    def open(self, path: str) -> None:
        has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
        if self._gate is not None or not self._is_ours or not has_gil:
            return
        self._imports.catch_up()
        if self._functions is None:
            # The module is built in. The job is left to import it for itself.
            __import__("faulthandler")
            del sys.modules["faulthandler"]
            self._imports.after("faulthandler", self._share)
        if self._functions is not None:
            self._gate = Gate(path, *self._functions)

    def set(self, is_set: bool) -> None:
        with self._turn:
            gate, is_set = self._gate, is_set and self._is_ours
            if gate is not None and (is_set or self.is_set):
                self.is_set = False
                gate.reset(is_set)
                self.is_set = is_set

    def enter(self, *_: object) -> None:
        self._is_ours = False
        try:
            self.set(False)
        except OSError:
            pass

    def _share(self, module: "Any") -> None:
        self._functions = module.dump_traceback_later, module.cancel_dump_traceback_later
        hook: Any = self
        for function in self._functions:
            setattr(module, function.__name__, wrap(function, hook, bool))
