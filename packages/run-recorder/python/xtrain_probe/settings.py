"""The job's settings, as flat names and plain values. xtrain masks the secrets among them."""

from __future__ import annotations

import enum
import gc
import os
import sys
from collections import Counter
from typing import Any

Settings = dict[str, Any]

MAX_SETTINGS = 1000
MAX_CHARS = 2000
LIBRARIES = """torch transformers trl peft accelerate datasets deepspeed lightning pytorch_lightning vllm sglang
    verl ray flash_attn bitsandbytes triton transformer_engine megatron.core torchtitan unsloth numpy""".split()
# The prefix, the module and the class of each kind of object that holds settings.
HOLDERS = (
    ("args", "argparse", "Namespace"),
    ("trainer", "transformers.training_args", "TrainingArguments"),
    ("peft", "peft.config", "PeftConfig"),
    ("config", "omegaconf.dictconfig", "DictConfig"),
)
WRAPPERS = {
    "DistributedDataParallel": "module",
    "DataParallel": "module",
    "DeepSpeedEngine": "module",
    "FullyShardedDataParallel": "_fsdp_wrapped_module",
    "OptimizedModule": "_orig_mod",
}


def _add(settings: Settings, name: str, value: Any, depth: int = 0) -> None:
    """Never calls the job's own code, such as a property or a `__repr__`."""
    if isinstance(value, enum.Enum):
        value = value.value
    if len(settings) >= MAX_SETTINGS:
        return
    if isinstance(value, (bool, int)) or (isinstance(value, float) and value - value == 0):
        settings[name] = value
    elif isinstance(value, (str, float, os.PathLike)):
        text = str(value)
        # Half of a secret would not be known for one.
        settings[name] = text if len(text) <= MAX_CHARS else f"({len(text)} characters)"
    elif isinstance(value, (list, tuple, set)) and all(isinstance(each, (str, int, float)) for each in value):
        words = [str(each) for each in value]
        _add(settings, name, " ".join(sorted(words) if isinstance(value, set) else words))
    elif isinstance(value, dict) and depth < 5:
        for key, each in list(value.items()):
            if isinstance(key, str) and not key.startswith("_"):
                _add(settings, f"{name}.{key}", each, depth + 1)


def _with_subclasses(cls: type) -> list[type]:
    return [cls, *[each for sub in type.__subclasses__(cls) for each in _with_subclasses(sub)]]


def _is_ray_worker() -> bool:
    """Its arguments are Ray's own, and differ in every run."""
    return "ray" in sys.modules and os.path.basename(sys.argv[0] if sys.argv else "") == "default_worker.py"


def _jobs_configs(configs: list[Any]) -> list[Any]:
    """Hydra keeps configs of its own. Under `hydra.main`, its part of the job's config leads to the whole."""
    roots = [each for each in configs if vars(each).get("_parent") is None]
    hydra = getattr(sys.modules.get("hydra.core.hydra_config"), "HydraConfig", None)
    composed = vars(hydra.get()).get("_parent") if hydra and hydra.initialized() else None
    if composed is not None:
        return [composed]
    return [each for each in roots if not str(each._metadata.object_type).startswith("<class 'hydra.")]


def _add_held(settings: Settings) -> None:
    not_the_jobs = getattr(sys.modules["__main__"], "args", None) if _is_ray_worker() else None
    bases = [(prefix, getattr(sys.modules.get(module), name, None)) for prefix, module, name in HOLDERS]
    prefixes = {cls: prefix for prefix, base in bases if base for cls in _with_subclasses(base)}
    configs: list[Any] = []
    # An instance refers to its class. gc.get_objects would also hold tuples that other threads are building.
    for holder in gc.get_referrers(*prefixes):
        prefix = prefixes.get(type(holder))
        if prefix == "config":
            configs.append(holder)
        elif prefix is not None and holder is not not_the_jobs and "hydra_help" not in vars(holder):
            _add(settings, prefix, vars(holder))
    for config in _jobs_configs(configs):
        values = sys.modules["omegaconf"].OmegaConf.to_container(config, resolve=False)
        _add(settings, "config", {key: value for key, value in values.items() if key != "hydra"})


def _size(parameter: Any) -> int:
    # ZeRO-3 leaves an empty tensor in a parameter's place.
    return int(getattr(parameter, "ds_numel", None) or parameter.numel())


def _add_model(settings: Settings, models: list[Any]) -> None:
    model = max(models, key=lambda each: sum(map(_size, each.parameters())))
    parameters = list(model.parameters())
    dtypes: Counter[str] = Counter()
    for parameter in parameters:
        dtypes[str(parameter.dtype).removeprefix("torch.")] += _size(parameter)
    # The first FSDP shows only this rank's shards.
    if parameters and not any(type(each).__name__ == "FullyShardedDataParallel" for each in model.modules()):
        settings["model.parameters"] = sum(dtypes.values())
        settings["model.trainable_parameters"] = sum(_size(each) for each in parameters if each.requires_grad)
    while type(model).__name__ in WRAPPERS:
        model = getattr(model, WRAPPERS[type(model).__name__])
    settings["model.class"] = type(model).__name__
    if dtypes:
        settings["model.dtype"] = dtypes.most_common(1)[0][0]


def describe_settings(torch: Any, models: list[Any], optimizer: Any) -> Settings:
    settings: Settings = {"versions.python": sys.version.split()[0]}
    for name in LIBRARIES:
        _add(settings, f"versions.{name}", getattr(sys.modules.get(name), "__dict__", {}).get("__version__"))
    _add(settings, "versions.cuda", torch.version.cuda)
    if not _is_ray_worker():
        settings["argv"] = [str(each) for each in sys.argv[:MAX_SETTINGS]]
    if models:
        _add_model(settings, models)
    if optimizer is not None:
        groups = optimizer.param_groups
        settings["optimizer.class"] = type(optimizer).__name__
        settings["optimizer.trainable_tensors"] = sum(p.requires_grad for g in groups for p in g["params"])
        _add(settings, "optimizer", getattr(optimizer, "defaults", None))
    _add_held(settings)
    return settings
