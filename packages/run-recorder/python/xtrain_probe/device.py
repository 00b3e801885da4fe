"""Times phases and reads values without ever waiting for a GPU."""

from __future__ import annotations

import numbers
from time import perf_counter_ns
from typing import Any

# A step with more changes of phase than this is timed by the host's clock.
MAX_MARKS = 4096


class Value:
    """A number, or a copy of one that is on its way from a GPU."""

    __slots__ = ("_copied", "_value")

    def __init__(self, value: Any, copied: Any = None) -> None:
        self._value = value
        self._copied = copied

    def is_ready(self) -> bool:
        return self._copied is None or bool(self._copied.query())

    def read(self) -> float:
        return float(self._value if self._copied is None else self._value.item())


class Lap:
    """One step's time by phase."""

    __slots__ = ("marks", "nanos")

    def __init__(self) -> None:
        self.nanos: dict[str, int] = {}
        # CUDA events, each with the phase that it ends. The first only starts the lap.
        self.marks: list[tuple[str, Any]] | None = None

    def is_ready(self) -> bool:
        return not self.marks or bool(self.marks[-1][1].query())


class Device:
    """A host's clock shows when kernels were queued. Events on the job's stream show when they ran."""

    def __init__(self, torch: Any) -> None:
        self._torch = torch
        self._stream: Any = None
        self._spare_events: list[Any] = []
        self._lap = Lap()
        self._since = perf_counter_ns()
        self.phase = "other"
        self.captures = 0
        self.is_cuda = False

    def is_capturing(self) -> bool:
        cuda = self._torch.cuda
        return self.captures > 0 or bool(cuda.is_initialized() and cuda.is_current_stream_capturing())

    def follow(self, tensor: Any) -> None:
        """From the next lap on, uses the stream on which the job computed this tensor."""
        stream = self._torch.cuda.current_stream(tensor.device)
        if self._stream is None or stream != self._stream:
            self._stream, self._spare_events, self._lap.marks = stream, [], None
            self.is_cuda = True

    def switch(self, phase: str) -> str:
        """Gives the phase that ends."""
        ended, lap, now = self.phase, self._lap, perf_counter_ns()
        lap.nanos[ended] = lap.nanos.get(ended, 0) + now - self._since
        self.phase, self._since = phase, now
        if lap.marks is not None:
            if len(lap.marks) > MAX_MARKS or self.is_capturing():
                lap.marks = None
            else:
                lap.marks.append((ended, self._record()))
        return ended

    def end_lap(self) -> Lap:
        lap, self._lap = self._lap, Lap()
        if self._stream is not None:
            self._lap.marks = [("", lap.marks[-1][1] if lap.marks else self._record())]
        return lap

    def open_lap(self) -> dict[str, Any]:
        """What came after the last step, such as an evaluation, by the host's clock."""
        micros = {phase: nanos // 1000 for phase, nanos in self._lap.nanos.items()}
        return {"micros": micros, "idleMicros": (perf_counter_ns() - self._since) // 1000}

    def read_lap(self, lap: Lap) -> dict[str, int]:
        """Call it once, when the lap is ready."""
        if not lap.marks:
            return lap.nanos
        nanos: dict[str, int] = {}
        for (_, start), (phase, end) in zip(lap.marks, lap.marks[1:]):
            nanos[phase] = nanos.get(phase, 0) + round(start.elapsed_time(end) * 1e6)
        # The last one starts the next lap. An event stays with the device on which it was first recorded.
        self._spare_events += [event for _, event in lap.marks[:-1] if event.device == self._stream.device]
        return nanos

    def value_of(self, value: Any) -> Value | None:
        """None for what is not one number, or cannot be read without waiting."""
        if type(value) is not self._torch.Tensor:
            return Value(value) if isinstance(value, (float, numbers.Real)) else None
        if value.numel() != 1 or value.is_complex():
            return None
        if value.is_cpu:
            return Value(value.item())
        if not value.is_cuda or self.is_capturing():
            return None
        # With non_blocking, torch copies into pinned memory on the current stream and returns at once.
        copy = value.detach().to("cpu", non_blocking=True)
        copied = self._torch.cuda.Event()
        copied.record(self._torch.cuda.current_stream(value.device))
        return Value(copy, copied)

    def memory(self) -> dict[str, int]:
        """The allocator's own counts, which need no call to the driver."""
        cuda, device = self._torch.cuda, self._stream.device
        total = cuda.get_device_properties(device).total_memory
        return {"gpuBytes": cuda.memory_allocated(device), "gpuTotalBytes": total}

    def _record(self) -> Any:
        event = self._spare_events.pop() if self._spare_events else self._torch.cuda.Event(enable_timing=True)
        event.record(self._stream)
        return event
