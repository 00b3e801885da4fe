"""Joins the probe's parts, and keeps them out of the way of forks and of the exit."""

from __future__ import annotations

import atexit
import json
import os
import sys
import time
import weakref
from typing import Any

from .as_importlib_bootstrap import ImportWatch
from .channel import Channel
from .device import Device
from .held_gil import HeldGilTimer
from .hook import Args, Hook, Hooks
from .loggers import Loggers
from .process import code_folder, describe_exception, describe_process, hide_own_frames, is_pool_worker
from .settings import describe_settings
from .steps import Steps
from .training import Training
from .watcher import Watcher, last_collective, stack_of

MAX_MODELS = 64
ALIVE_GAP_SECONDS = 2.0
EXIT_WAIT_SECONDS = 0.5


class Probe:
    def __init__(self, folder: str, torch: Any, timer: HeldGilTimer) -> None:
        self.torch = torch
        self._timer = timer
        self._folder = folder
        self._begin()

    def _begin(self) -> None:
        self._channel = Channel(self._folder)
        self.steps = Steps(Device(self.torch), self._channel)
        self._timer.begin()
        self.watcher = Watcher(self._folder, self._timer, self._tick, self._answer)
        self._identity: dict[str, Any] | None = None
        self._started = round(time.time(), 4)
        self._models: dict[int, weakref.ref[Any]] = {}
        self._is_described = self.has_worked = self._has_crashed = self._is_over = False
        self._alive = (0, time.monotonic())
        self.has_half_weights = False

    @property
    def runs_model(self) -> bool:
        return self.steps.count > 0 or bool(self._models)

    def install(self, imports: ImportWatch) -> None:
        self._imports = imports
        try:
            self.hooks = Hooks(self.torch, self._note_failure)
        except AttributeError:
            self._note_failure("steps", Exception(f"torch {self.torch.__version__} is older than 2.3"))
            return
        hooks, training = self.hooks, Training(self)

        def begin_in_child() -> None:
            self._begin()
            training.reset()

        hooks.hide(ImportWatch.find_spec, ImportWatch._watch)
        imports.on_import = hooks.callback(Hook(hooks, "imports", lambda args, _: imports.call_back(args[0]), None))
        os.register_at_fork(
            before=hooks.callback(Hook(hooks, "forks", lambda *_: self.watcher.stop(), None)),
            after_in_child=lambda: hooks.run("steps", begin_in_child),
        )
        atexit.register(hooks.run, "exit", self._end)
        hooks.run("steps", training.install, imports)
        hooks.run("loggers", Loggers(self).install, imports)
        self._watch_exceptions()
        # A rank may hang before its first step.
        if "RANK" in os.environ and not is_pool_worker():
            hooks.run("steps", self.announce)

    def announce(self) -> None:
        """A process says nothing until it shows itself to be a trainer, which a loader's worker never does."""
        identity = describe_process()
        if identity != self._identity:
            self._identity = identity
            self._channel.send("process", {**identity, "started": self._started})
            self.hooks.run("stacks", self._register)
        self.has_worked = True
        self.start_watcher()

    def tell(self, kind: str, fields: dict[str, Any]) -> None:
        if self._identity is not None:
            self._channel.send(kind, fields)

    def start_watcher(self) -> None:
        if not self.watcher.is_running and self._identity is not None and not self._is_over:
            self.hooks.run("stacks", self.watcher.start)

    def note_model(self, model: Any) -> None:
        if id(model) not in self._models and len(self._models) < MAX_MODELS:
            self._imports.catch_up()
            self._models[id(model)] = weakref.ref(model)
            # DeepSpeed and Megatron scale the loss of such a model in their own way.
            self.has_half_weights |= any(each.dtype == self.torch.float16 for each in model.parameters())

    def describe(self, optimizer: Any) -> None:
        if not self._is_described:
            self._is_described = True
            self.hooks.run("settings", self._send_settings, optimizer)

    def _send_settings(self, optimizer: Any) -> None:
        # The ranks of a node have the same ones.
        if not (self._identity or {}).get("localRank"):
            models = [model for ref in self._models.values() if (model := ref()) is not None]
            self.tell("settings", {"values": describe_settings(self.torch, models, optimizer)})

    def _register(self) -> None:
        with open(os.path.join(self._folder, f"{os.getpid()}.rank"), "w", encoding="utf-8") as file:
            json.dump({**(self._identity or {}), "thread": f"{self.steps.thread:x}", "folder": code_folder()}, file)
        self.hooks.run("held GIL", self._timer.open, os.path.join(self._folder, f"{os.getpid()}.held"))

    def _note_failure(self, part: str, error: Exception) -> None:
        self._channel.send("off", {"part": part, "reason": f"{type(error).__name__}: {error}"[:300]})

    def _tick(self) -> None:
        """An evaluation, or a step of many micro-batches, is no stall."""
        count, since = self._alive
        if count != self.steps.count:
            self._alive, self.has_worked = (self.steps.count, time.monotonic()), False
        elif self.has_worked and time.monotonic() - since >= ALIVE_GAP_SECONDS:
            self._alive, self.has_worked = (count, time.monotonic()), False
            self._channel.send("alive", {})
        self._channel.flush()

    def _answer(self) -> dict[str, Any]:
        # NCCL's recorder asks CUDA about its events, which would spoil a capture.
        is_safe = self.steps.device.captures == 0
        collective = self.hooks.run("collectives", last_collective, self.torch) if is_safe else None
        return {"stack": stack_of(self.steps.thread), "collective": collective}

    def _watch_exceptions(self) -> None:
        def before(args: Args, _kwargs: object) -> None:
            hide_own_frames(args[1])
            self._note_crash(args[1])

        is_default = sys.excepthook is sys.__excepthook__
        sys.excepthook = self.hooks.wrapped(sys.excepthook, Hook(self.hooks, "exceptions", before, None))
        # Some libraries compare the two to see whether the job has a hook of its own.
        if is_default:
            sys.__excepthook__ = sys.excepthook

    def _note_crash(self, error: BaseException) -> None:
        if not self._has_crashed and self._identity is not None:
            self._has_crashed = True
            self.tell("exception", describe_exception(error))
            self.describe(None)

    def _end(self) -> None:
        self._is_over = True
        self.watcher.stop()
        # The job may have replaced our hook.
        error = getattr(sys, "last_value", None)
        if error is not None and not hasattr(sys, "ps1"):
            self.hooks.run("exceptions", self._note_crash, error)
        deadline = time.monotonic() + EXIT_WAIT_SECONDS
        while self._identity is not None and time.monotonic() < deadline:
            # After a crash, CUDA may raise at every call.
            is_read = self._has_crashed or self.hooks.run("steps", self.steps.send_ready) is not False
            if self._channel.flush() and is_read:
                break
            time.sleep(0.005)
        self.tell("exit", {"dropped": self._channel.dropped, **self.steps.device.open_lap()})
