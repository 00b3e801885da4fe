"""Records what a PyTorch job does, for `xtrain run`. docs/reference/probe.md describes it.

Until the job imports torch, only an import hook is in place. The other modules load then, and use only
what torch has imported already.
"""

import os
import sys

from .as_importlib_bootstrap import ImportWatch
from .held_gil import HeldGilTimer

imports = ImportWatch()


def start(folder: str) -> None:
    if not os.path.exists(os.path.join(folder, "records")):
        return

    timer = HeldGilTimer(imports)

    def on_torch(torch: object) -> None:
        from .probe import Probe

        Probe(folder, torch, timer).install(imports)

    def report_early_crash() -> None:
        error = getattr(sys, "last_value", None)
        if error is None or "xtrain_probe.probe" in sys.modules:
            return
        try:
            from .channel import Channel
            from .process import describe_exception, describe_process

            channel = Channel(folder)
            channel.send("process", describe_process())
            channel.send("exception", describe_exception(error))
        except Exception:
            pass

    imports.after("torch", on_torch)
    sys.meta_path.insert(0, imports)
    if "RANK" in os.environ:
        import atexit

        atexit.register(report_early_crash)
