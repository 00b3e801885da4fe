"""Replaces this process with the wheel's Node, so that signals, descriptors and the exit status are the app's."""

from __future__ import annotations

import os
import signal
import sys

_BUNDLE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_bundle")
_NODE = os.path.join(_BUNDLE, "node")
CLI = [_NODE, os.path.join(_BUNDLE, "cli", "dist", "xtrain.cjs")]
_SIDECAR = [_NODE, os.path.join(_BUNDLE, "sidecar", "dist", "xtrain-sidecar.js")]


def for_node(env: dict[bytes, bytes]) -> dict[bytes, bytes]:
    """NODE_OPTIONS is meant for the user's own Node, and can stop ours. `xtrain run` gives it back to the job."""
    return {(b"XTRAIN_JOB_NODE_OPTIONS" if name == b"NODE_OPTIONS" else name): value for name, value in env.items()}


def cannot_start(error: OSError) -> str:
    return (
        f"cannot start {_NODE}: {error.strerror}. "
        "Install the wheel for this system again, on a disk that is not mounted noexec."
    )


def _env_at_start() -> dict[bytes, bytes]:
    """The environment before Python changed it: in the C locale it sets LC_CTYPE, and a .pth file may set more."""
    try:
        with open("/proc/self/environ", "rb") as file:
            entries = [entry.partition(b"=") for entry in file.read().split(b"\0")]
        return {name: value for name, equals, value in entries if name and equals}
    except OSError:
        env = dict(os.environb)
        # macOS has no /proc. Until Python 3.15, a UTF-8 mode that nobody asked for is the mark of the C locale.
        if sys.flags.utf8_mode and sys.version_info < (3, 15) and not env.keys() & {b"PYTHONUTF8", b"LC_ALL"}:
            env.pop(b"LC_CTYPE", None)
        return env


def _become(app: list[str]) -> None:
    # Python ignores these two, and an ignored signal stays ignored through exec.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execve(_NODE, [*app, *sys.argv[1:]], for_node(_env_at_start()))
    except OSError as error:
        print(f"error: {cannot_start(error)}", file=sys.stderr)
        sys.exit(126)


def main() -> None:
    _become(CLI)


def sidecar() -> None:
    _become(_SIDECAR)
