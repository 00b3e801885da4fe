"""Cuts the training thread's time into phases and optimizer steps."""

from __future__ import annotations

import time
from collections import deque
from threading import get_ident
from typing import Any

from .channel import Channel, members, number
from .device import Device, Lap, Value
from .usage import usage

USAGE_GAP_SECONDS = 0.1
GPU_USAGE_GAP_SECONDS = 1.0
MAX_PENDING = 1024
MAX_LOSSES = 4096


def _micros(nanos: dict[str, int]) -> str:
    text = ""
    for phase, each in nanos.items():
        text += f',"{phase}":{each // 1000}'
    return f',"micros":{{{text[1:]}}}'


def _sum(parts: list[Value]) -> float:
    total = 0.0
    for part in parts:
        total += part.read()
    return total


class Pending:
    """A record that waits for a GPU. Each value is the sum of its parts."""

    __slots__ = ("fields", "lap", "step", "time_ns", "values")

    def __init__(self, step: int, fields: dict[str, Any], values: dict[str, list[Value]], lap: Lap | None):
        self.step, self.fields, self.values, self.lap = step, fields, values, lap
        self.time_ns = time.time_ns()

    def is_ready(self) -> bool:
        if self.lap is not None and not self.lap.is_ready():
            return False
        for parts in self.values.values():
            for part in parts:
                if not part.is_ready():
                    return False
        return True


class Steps:
    def __init__(self, device: Device, channel: Channel) -> None:
        self.device = device
        self._channel = channel
        self.thread = get_ident()
        # The steps of this process, and those that came before it: None until that is known.
        self.count = 0
        self._before: int | None = None
        self._resumed: Value | None = None
        self.total: int | None = None
        self.has_gradients = False
        self._backwards = 0
        self._losses: list[Value] = []
        self._divisors: set[float | None] = set()
        self._main_optimizer = 0
        self._other_optimizers: set[int] = set()
        self._pending: deque[Pending] = deque()
        self._usage_at = self._gpu_usage_at = 0.0

    @property
    def done(self) -> int:
        return (self._before or 0) + self.count

    def add_loss(self, loss: Value | None, divisor: float | None) -> None:
        """`divisor` is what the job divided this micro-batch's loss by, or None if that cannot be told."""
        self._backwards += 1
        is_kept = loss is not None and len(self._losses) < MAX_LOSSES
        self._divisors.add(divisor if is_kept else None)
        if loss is not None and is_kept:
            self._losses.append(loss)

    def set_done(self, steps: int) -> None:
        """A trainer's own count, which holds over the optimizer's."""
        if self.count == 0:
            self._before = steps

    def before_optimizer(self, optimizer: Any) -> None:
        if self.count > 0 or self._before is not None:
            return
        state: Any = next(iter(getattr(optimizer, "state", {}).values()), {})
        saved = state.get("step") if isinstance(state, dict) else None
        self._resumed = self.device.value_of(optimizer.param_groups[0].get("step") if saved is None else saved)

    def after_optimizer(self, optimizer: Any) -> bool:
        """Gives whether it ended a step. Of several optimizers one does: the first, while it is in use."""
        key = id(optimizer)
        if not self.has_gradients:
            return False
        if self.count > 0 and key != self._main_optimizer and key not in self._other_optimizers:
            self._other_optimizers.add(key)
            # The losses of several models do not add up to one.
            self._divisors.add(None)
            return False
        self._main_optimizer = key
        self._other_optimizers.clear()
        self.count += 1
        self._end_step(optimizer.param_groups[0].get("lr"))
        return True

    def log(self, values: dict[str, Value], step: int | None, trains: bool) -> None:
        fields = {"loggedStep": step, "trains": trains}
        self._queue(Pending(self.count, fields, {name: [value] for name, value in values.items()}, None))

    def send_ready(self) -> bool:
        """Gives whether nothing is left. It asks CUDA, which only the training thread may do."""
        pending = self._pending
        if not pending:
            return True
        if get_ident() != self.thread or (self.device.is_cuda and self.device.is_capturing()):
            return False
        if self._before is None and self.count > 0:
            if self._resumed is not None and not self._resumed.is_ready():
                return False
            self._before = 0 if self._resumed is None else int(self._resumed.read())
        while pending and pending[0].is_ready():
            self._send_now(pending.popleft())
        return not pending

    def _end_step(self, lr: Any) -> None:
        divisor = self._divisors.pop() if len(self._divisors) == 1 else None
        fields: dict[str, Any] = {}
        if self._backwards > 1 or divisor != 1:
            fields.update(backwards=self._backwards, divisor=divisor)
        at = time.monotonic()
        if at - self._usage_at >= USAGE_GAP_SECONDS:
            self._usage_at = at
            fields.update(usage())
            if self.device.is_cuda and at - self._gpu_usage_at >= GPU_USAGE_GAP_SECONDS:
                self._gpu_usage_at = at
                fields.update(self.device.memory())
        values = {"loss": self._losses} if self._losses else {}
        rate = self.device.value_of(lr)
        if rate is not None:
            values["lr"] = [rate]
        self.has_gradients, self._backwards, self._losses, self._divisors = False, 0, [], set()
        lap = self.device.end_lap()
        self._queue(Pending(self.count, fields, values, lap))
        # If the job now hangs or dies, the GPU's figures never come.
        if self._pending and self._before is not None:
            early = members({"step": self.done, "early": True, "total": self.total})
            self._channel.send_text("step", time.time_ns(), early + _micros(lap.nanos))

    def _queue(self, record: Pending) -> None:
        if len(self._pending) < MAX_PENDING:
            self._pending.append(record)
        self.send_ready()

    def _send_now(self, record: Pending) -> None:
        text, lap = f',"step":{record.step + (self._before or 0)}{members(record.fields)}', record.lap
        if lap is None:
            values = {name: number(_sum(parts)) for name, parts in record.values.items()}
            self._channel.send_text("log", record.time_ns, text + members({"values": values}))
            return
        numbers = ""
        for name, parts in record.values.items():
            value = number(_sum(parts))
            numbers += f',"{name}":"{value}"' if isinstance(value, str) else f',"{name}":{value}'
        if numbers:
            text += f',"values":{{{numbers[1:]}}}'
        if self.total is not None:
            text += f',"total":{self.total:d}'
        if lap.marks:
            text += ',"clock":"cuda"'
        self._channel.send_text("step", record.time_ns, text + _micros(self.device.read_lap(lap)))
