"""Every frame that the probe puts between the job's own.

`warnings` and `logging` pass over a frame whose file has "importlib" and "_bootstrap" in its name, so a
message with a `stacklevel` still names the job's line. Each frame also takes itself out of a traceback.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    from .hook import Hook


def wrap(call: "Callable[..., Any]", hook: "Hook", is_traced: "Callable[[], bool]") -> "Callable[..., Any]":
    def wrapper(*args: "Any", **kwargs: "Any") -> "Any":
        # torch.compile folds this to True, and so sees nothing but the call.
        if is_traced():
            return call(*args, **kwargs)
        entered = None
        try:
            if not hook.is_muted:
                entered = hook.enter(args, kwargs)
            result = call(*args, **kwargs)
        except BaseException as error:
            if entered is not None:
                hook.leave(entered, False)
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        if entered is not None:
            hook.leave(entered, True)
        return result

    return wrapper


class ImportWatch:
    """Calls back when the job has imported a module. It never imports one itself."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[Callable[[Any], None]]] = {}
        self._finding: set[str] = set()
        # Once torch is there, this is replaced by one that torch.compile cannot see.
        self.on_import: Callable[[str], None] = self.call_back

    def after(self, name: str, callback: "Callable[[Any], None]") -> None:
        module = sys.modules.get(name)
        if module is None or getattr(module.__spec__, "_initializing", False):
            self._waiting.setdefault(name, []).append(callback)
        else:
            callback(module)

    def call_back(self, name: str) -> None:
        for callback in self._waiting.pop(name, []):
            callback(sys.modules[name])
        self.catch_up()

    def catch_up(self) -> None:
        """For a module that was half imported when it was asked for, as the one that imports torch is."""
        for name in [name for name in self._waiting if name in sys.modules]:
            for callback in self._waiting.pop(name):
                self.after(name, callback)

    def find_spec(
        self, name: str, path: "Sequence[str] | None" = None, target: "ModuleType | None" = None
    ) -> "ModuleSpec | None":
        # Another hook may ask all the finders in its turn.
        if name not in self._waiting or name in self._finding:
            return None
        self._finding.add(name)
        try:
            for finder in sys.meta_path:
                spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                if spec is not None:
                    self._watch(name, spec)
                    return spec
        except Exception:
            pass
        finally:
            self._finding.discard(name)
        return None

    def _watch(self, name: str, spec: "Any") -> None:
        loader = found = spec.loader
        if spec.origin == "built-in":
            # One class loads all of these, so an instance stands in for it while this one loads.
            loader = spec.loader = found()
            loader.name = name
        # Any other loader may serve many modules.
        if getattr(loader, "name", None) != name:
            return

        def exec_module(module: "ModuleType") -> None:
            del loader.exec_module
            if loader is not found:
                module.__loader__ = spec.loader = found
            try:
                loader.exec_module(module)
            except BaseException as error:
                error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
                raise
            try:
                self.on_import(name)
            except Exception:
                pass

        loader.exec_module = exec_module
