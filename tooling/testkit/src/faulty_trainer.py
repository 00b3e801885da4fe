"""A stock Trainer script on a tiny model. Rank 1 meets the faults in FAULTS, such as `hang@25,kill@45,typo@60`.

A hang or a kill happens once, as bad luck does. A typo happens every time.
"""

import os
import signal
import time
from datetime import timedelta
from typing import Any

import torch
from transformers import HfArgumentParser, Trainer, TrainerCallback, TrainingArguments
from transformers.trainer_utils import get_last_checkpoint

FAULTS = {int(step): kind for kind, _, step in (each.partition("@") for each in os.environ["FAULTS"].split(","))}


class Model(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layer = torch.nn.Linear(4, 1)

    def forward(self, x: torch.Tensor, labels: torch.Tensor) -> dict[str, torch.Tensor]:
        return {"loss": torch.nn.functional.mse_loss(self.layer(x).squeeze(-1), labels)}


def wait_for_data() -> None:
    time.sleep(3600)


class Faults(TrainerCallback):
    def on_step_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        time.sleep(0.1)
        kind = FAULTS.get(state.global_step) if args.process_index == 1 else None
        if kind == "typo":
            print(state.globl_step)
        if kind is None or os.path.exists(f"had-{kind}"):
            return
        open(f"had-{kind}", "w").close()
        if kind == "hang":
            wait_for_data()
        os.kill(os.getpid(), signal.SIGKILL)


# On CPUs the Trainer does not pass its ddp_timeout on.
torch.distributed.init_process_group("gloo", timeout=timedelta(seconds=int(os.environ.get("TIMEOUT", 1800))))
(args,) = HfArgumentParser(TrainingArguments).parse_args_into_dataclasses()
# On CPU ranks the Trainer loads its optimizer onto "cpu:0", a place that torch.load does not know.
torch.serialization.register_package(0, lambda _: None, lambda storage, place: storage if place == "cpu:0" else None)
torch.manual_seed(0)
data = [{"x": x, "labels": x.sum()} for x in torch.randn(4096, 4)]
# torchrun restarts with the same arguments, so under it a script has to find its own checkpoint.
found = os.environ.get("FIND_CHECKPOINT") and os.path.isdir(args.output_dir) and get_last_checkpoint(args.output_dir)
Trainer(Model(), args, train_dataset=data, callbacks=[Faults()]).train(found or args.resume_from_checkpoint)
