"""Who this process is, and how it died."""

from __future__ import annotations

import os
import sys
import traceback
from types import TracebackType
from typing import Any

MAX_TRACEBACK_CHARS = 16_000
PROBE_FOLDER = os.path.dirname(__file__)


def _count(*names: str) -> int | None:
    return next((int(os.environ[name]) for name in names if os.environ.get(name, "").isdecimal()), None)


def world() -> tuple[int, int] | None:
    """The rank and the world size, once the job has made its process group."""
    dist: Any = sys.modules.get("torch.distributed")
    if dist is None or not hasattr(dist, "is_initialized") or not dist.is_initialized():
        return None
    return dist.get_rank(), dist.get_world_size()


def describe_process() -> dict[str, Any]:
    rank, size = world() or (_count("RANK"), _count("WORLD_SIZE"))
    return {"host": os.uname().nodename, "rank": rank, "localRank": _count("LOCAL_RANK"), "worldSize": size}


def code_folder() -> str:
    """Where the job's own code is: beside its script, unless that is a library's."""
    script = os.path.abspath(getattr(sys.modules.get("__main__"), "__file__", None) or "none")
    return os.getcwd() if "-packages" + os.sep in script else os.path.dirname(script)


def is_pool_worker() -> bool:
    """A loader's worker has its rank's variables too."""
    process: Any = sys.modules.get("multiprocessing.process")
    if process is None:
        return False
    return process.parent_process() is not None or hasattr(process.current_process(), "_inheriting")


def hide_own_frames(error: BaseException | None) -> None:
    """Before Python 3.11, a frame cannot take itself out of a traceback."""
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        entry: TracebackType | None = error.__traceback__
        while entry is not None and entry.tb_next is not None:
            if entry.tb_next.tb_frame.f_code.co_filename.startswith(PROBE_FOLDER):
                entry.tb_next = entry.tb_next.tb_next
            else:
                entry = entry.tb_next
        error = error.__cause__ or error.__context__


def describe_exception(error: BaseException) -> dict[str, Any]:
    text = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    if len(text) > MAX_TRACEBACK_CHARS:
        text = "Traceback (most recent call last):\n" + text[-MAX_TRACEBACK_CHARS:].partition("\n")[2]
    return {"traceback": text}
