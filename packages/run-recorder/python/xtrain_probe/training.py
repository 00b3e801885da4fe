"""The hooks in torch that tell which phase of a step the job is in."""

from __future__ import annotations

import io
import os
import sys
from threading import get_ident
from typing import TYPE_CHECKING, Any

from .as_importlib_bootstrap import ImportWatch
from .hook import Args, Hook, Kwargs
from .process import world

if TYPE_CHECKING:
    from .probe import Probe

# A closure runs a whole forward and backward pass inside the optimizer's step.
OUTER_PHASES = ("other", "optimizer")
COLLECTIVES = """allreduce allreduce_coalesced broadcast allgather _allgather_base all_gather_single reduce
    reduce_scatter _reduce_scatter_base reduce_scatter_single alltoall alltoall_base all_to_all_single gather
    scatter barrier monitored_barrier""".split()
# By module: the class, if there is one, and the function.
SAVES = {
    "safetensors.torch": ("", "save_file"),
    "torch.distributed.checkpoint.state_dict_saver": ("", "_save_state_dict"),
    "transformers.trainer": ("Trainer", "_save_checkpoint"),
    "accelerate.accelerator": ("Accelerator", "save_state"),
    "lightning.pytorch.trainer.trainer": ("Trainer", "save_checkpoint"),
    "pytorch_lightning.trainer.trainer": ("Trainer", "save_checkpoint"),
    "deepspeed.runtime.engine": ("DeepSpeedEngine", "save_checkpoint"),
}
PATH_ARGUMENTS = ("f", "filename", "filepath", "output_dir", "save_dir")


def divisor_of(loss: Any) -> float | None:
    """The constant that a loss was last divided by: 1 if there is none, and None if that cannot be told."""
    node = loss.grad_fn
    name = type(node).__name__
    if name not in ("DivBackward0", "MulBackward0") or node.next_functions[1][0] is not None:
        return 1
    # Unpacking through a hook may run a checkpointed block again.
    if getattr(getattr(node, "_raw_saved_other", None), "unpack_hook", True) is not None:
        return None
    other = node._saved_other
    if not isinstance(other, (int, float)):
        if not other.is_cpu or other.numel() != 1:
            return None
        other = other.item()
    if not 0 < abs(other) < 1e12:
        return None
    return round(float(other if name == "DivBackward0" else 1 / other), 3)


def is_autograd_compiled() -> bool:
    """It would trace a hook of ours."""
    return getattr(sys.modules.get("torch._dynamo.compiled_autograd"), "compiled_autograd_enabled", False)


def path_of_save(args: Args, kwargs: Kwargs) -> str | None:
    """The file or folder that one of the functions in SAVES, or torch.save, was given."""
    given = [*args[1:2], *(kwargs.get(name) for name in PATH_ARGUMENTS)]
    # An open file, a distributed checkpoint's writer and a Trainer each hold theirs.
    held = [getattr(each, "name", None) for each in given if isinstance(each, io.IOBase)]
    held.append(getattr(kwargs.get("storage_writer"), "path", None))
    if args and any(each.__module__ == "transformers.trainer" for each in type(args[0]).__mro__):
        held.append(getattr(getattr(args[0], "args", None), "output_dir", None))
    paths = [os.fsdecode(each) for each in given + held if isinstance(each, (str, os.PathLike))]
    return os.path.abspath(paths[0]) if paths else None


class Training:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._torch = probe.torch
        self._forward = Hook(probe.hooks, "steps", self._enter_forward, self._leave)
        self._wait = Hook(probe.hooks, "steps", self._enter_wait, self._leave)
        self._split = self._make_split()
        self._in_optimizer = False
        self._unscaled: Any = None
        self._has_peers = False
        self._uses_scaler = False

    def reset(self) -> None:
        self._forward.is_muted = self._in_optimizer = False

    def install(self, imports: ImportWatch) -> None:
        torch, hooks = self._torch, self._probe.hooks
        optimizer = Hook(hooks, "steps", self._enter_optimizer, self._leave_optimizer)
        scaled_step = Hook(hooks, "steps", lambda a, k: self._enter_optimizer(a[1:], k), self._leave_optimizer)
        scale = Hook(hooks, "steps", self._note_unscaled, None)
        save = Hook(hooks, "steps", self._enter_save, self._leave_save)
        load = Hook(hooks, "steps", self._enter_input, self._leave)

        hooks.patch(torch.nn.Module, "__call__", self._forward)
        backward = Hook(hooks, "steps", self._enter_backward, self._leave_backward)
        hooks.patch(torch.autograd, "_engine_run_backward", backward)
        hooks.patch(torch.utils.data.dataloader._BaseDataLoaderIter, "__next__", load)
        hooks.patch(torch.utils.data.DataLoader, "__iter__", load)
        # Global optimizer hooks miss a compiled step. Every optimizer's class passes through here.
        add_profile = torch.optim.Optimizer.profile_hook_step
        torch.optim.Optimizer.profile_hook_step = staticmethod(lambda step: hooks.wrapped(add_profile(step), optimizer))
        hooks.patch(torch.amp.GradScaler, "step", scaled_step)
        hooks.patch(torch.amp.GradScaler, "scale", scale)
        imports.after(
            "torch.distributed.fsdp.sharded_grad_scaler",
            lambda module: hooks.patch(module.ShardedGradScaler, "scale", scale),
        )
        # TorchScript knows torch.save by identity, and would otherwise try to compile its source.
        scripted: Any = sys.modules.get("torch.jit._builtins")
        scripted_save = scripted and scripted._find_builtin(torch.save)
        hooks.patch(torch.serialization, "save", save)
        if scripted_save is not None:
            scripted._register_builtin(torch.serialization.save, scripted_save)
        torch.save = torch.serialization.save
        for module_name, (owner, name) in SAVES.items():

            def patch_save(module: Any, owner: str = owner, name: str = name) -> None:
                hooks.patch(getattr(module, owner, module), name, save)

            imports.after(module_name, patch_save)
        for name, change in (("capture_begin", 1), ("capture_end", -1)):
            hooks.patch(torch.cuda.CUDAGraph, name, self._capture_hook(change))
        if torch.distributed.is_available():
            # The functions of torch.distributed stay as they are: torch.compile knows them by identity.
            for name in COLLECTIVES:
                hooks.patch(torch.distributed.ProcessGroup, name, self._wait)
            hooks.patch(torch.distributed.Work, "wait", self._wait)
            hooks.patch(torch.nn.parallel.DistributedDataParallel, "_sync_module_buffers", self._wait)

    def _capture_hook(self, change: int) -> Hook:
        def count(*_: object) -> None:
            device = self._probe.steps.device
            device.captures = max(0, device.captures + change)

        hooks = self._probe.hooks
        return Hook(hooks, "steps", count, None) if change > 0 else Hook(hooks, "steps", lambda *_: True, count)

    def _enter(self, phase: str) -> str | None:
        probe = self._probe
        if get_ident() != probe.steps.thread:
            return None
        # The modules inside a model, of which there may be thousands, then cost one look at this flag.
        self._forward.is_muted = phase not in OUTER_PHASES
        if phase != "wait":
            probe.has_worked = True
        if not probe.watcher.is_running:
            probe.start_watcher()
        return probe.steps.device.switch(phase)

    def _leave(self, outer: str, _has_returned: bool = True) -> None:
        self._forward.is_muted = outer not in OUTER_PHASES
        self._probe.steps.device.switch(outer)

    def _enter_input(self, _args: Args, _kwargs: Kwargs) -> str | None:
        return self._enter("input") if self._probe.steps.device.phase in OUTER_PHASES else None

    def _enter_forward(self, args: Args, _kwargs: Kwargs) -> str | None:
        is_training = self._torch.is_grad_enabled()
        if self._probe.steps.count == 0 and is_training:
            self._probe.note_model(args[0])
        return self._enter("forward" if is_training else "inference")

    def _enter_wait(self, _args: Args, _kwargs: Kwargs) -> str | None:
        return None if self._probe.steps.device.phase in ("wait", "checkpoint") else self._enter("wait")

    def _enter_save(self, args: Args, kwargs: Kwargs) -> str | None:
        # torch pickles a tensor by saving it to memory.
        if isinstance(args[1] if len(args) > 1 else kwargs.get("f"), io.BytesIO):
            return None
        outer = self._enter("checkpoint") if self._probe.steps.device.phase == "other" else None
        if outer is not None:
            path = self._probe.hooks.run("save paths", path_of_save, args, kwargs)
            self._probe.tell("save", {"edge": "begin", "path": path})
        return outer

    def _leave_save(self, outer: str, has_returned: bool) -> None:
        self._leave(outer)
        if has_returned:
            self._probe.tell("save", {"edge": "end"})

    def _note_unscaled(self, args: Args, kwargs: Kwargs) -> None:
        if args[0].is_enabled():
            self._uses_scaler = True
            self._unscaled = args[1] if len(args) > 1 else kwargs.get("outputs")

    def _enter_backward(self, args: Args, kwargs: Kwargs) -> tuple[str, Any] | None:
        steps, (root, *more_roots) = self._probe.steps, args[0]
        unscaled, self._unscaled = self._unscaled, None
        if steps.device.phase not in OUTER_PHASES or steps.device.is_capturing():
            return None
        steps.thread = get_ident()
        is_tensor = isinstance(root, self._torch.Tensor)
        steps.has_gradients = True
        # torch.autograd.grad, as for a gradient penalty, is given no loss.
        if kwargs.get("accumulate_grad"):
            loss = unscaled if isinstance(unscaled, self._torch.Tensor) else root
            is_loss = is_tensor and not more_roots
            value, divisor = (is_loss and self._probe.hooks.run("loss", self._read, loss)) or (None, None)
            steps.add_loss(value, divisor)
        if steps.count == 0:
            self._probe.announce()
            self._has_peers = (world() or (0, 1))[1] > 1
        if is_tensor and root.is_cuda:
            steps.device.follow(root)
        can_split = self._has_peers and is_tensor and root.grad_fn and not is_autograd_compiled()
        handle = root.grad_fn.register_prehook(self._split) if can_split else None
        return self._enter("backward") or "other", handle

    def _read(self, loss: Any) -> tuple[Any, float | None]:
        # A DTensor holds this rank's part.
        local = getattr(loss, "_local_tensor", loss)
        is_exact = local is loss and (self._uses_scaler or not self._probe.has_half_weights)
        return self._probe.steps.device.value_of(local), divisor_of(loss) if is_exact else None

    def _make_split(self) -> Any:
        """DDP and FSDP wait for their peers in a callback at the end of backward. Ours is queued first."""
        hooks = self._probe.hooks

        def begin_wait(_args: Args, _kwargs: Kwargs) -> None:
            if self._probe.steps.device.phase == "backward":
                self._probe.steps.device.switch("wait")

        at_end = hooks.callback(Hook(hooks, "waiting", begin_wait, None))

        def queue(_args: Args, _kwargs: Kwargs) -> None:
            self._torch.autograd.Variable._execution_engine.queue_callback(at_end)

        return hooks.callback(Hook(hooks, "waiting", queue, None))

    def _leave_backward(self, entered: tuple[str, Any], _has_returned: bool) -> None:
        outer, handle = entered
        if handle is not None:
            handle.remove()
        self._leave(outer)
        if self._probe.steps.device.is_cuda:
            self._probe.steps.send_ready()

    def _enter_optimizer(self, args: Args, kwargs: Kwargs) -> tuple[str, Any] | None:
        steps, optimizer = self._probe.steps, args[0] if args else kwargs.get("optimizer")
        if self._in_optimizer or not getattr(optimizer, "param_groups", None) or steps.device.is_capturing():
            return None
        outer = self._enter("optimizer")
        if outer is None:
            return None
        self._in_optimizer = True
        steps.before_optimizer(optimizer)
        return outer, optimizer

    def _leave_optimizer(self, entered: tuple[str, Any], has_returned: bool) -> None:
        outer, optimizer = entered
        self._in_optimizer = False
        self._leave(outer)
        if has_returned and self._probe.steps.after_optimizer(optimizer) and self._probe.steps.count == 1:
            self._probe.describe(optimizer)
