"""Saving checkpoints during training."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sporec.checks import flag, one_of, unsupported, whole
from sporec.nn import Cell
from sporec.tensors.parameter import Parameter
from sporec.train import resuming
from sporec.train.callback.base import Callback, RunContext, step_in_epoch
from sporec.train.serialization import _wait_for_saves, save_checkpoint

_COUNTERS = {"epoch_num": "cur_epoch_num", "step_num": "cur_step_num"}


class CheckpointConfig:
    """When to save, and what to keep. Steps win over seconds, and a count of files over minutes."""

    def __init__(
        self,
        save_checkpoint_steps: int | None = 1,
        save_checkpoint_seconds: int | None = 0,
        keep_checkpoint_max: int | None = 5,
        keep_checkpoint_per_n_minutes: int | None = 0,
        integrated_save: bool = True,
        async_save: bool | str = False,
        saved_network: Cell | None = None,
        append_info: Sequence[str | Mapping[str, Any]] | None = None,
        enc_key: bytes | None = None,
        enc_mode: str = "AES-GCM",
        exception_save: bool = False,
        crc_check: bool = False,
        remove_redundancy: bool = False,
        format: str = "ckpt",
    ) -> None:
        unsupported(enc_key=enc_key, enc_mode=enc_mode != "AES-GCM", remove_redundancy=remove_redundancy)
        steps = whole("save_checkpoint_steps", save_checkpoint_steps or 0, 0)
        seconds = whole("save_checkpoint_seconds", save_checkpoint_seconds or 0, 0)
        most = whole("keep_checkpoint_max", keep_checkpoint_max or 0, 0)
        minutes = whole("keep_checkpoint_per_n_minutes", keep_checkpoint_per_n_minutes or 0, 0)
        if not (steps or seconds or most or minutes):
            raise ValueError("the steps, seconds, count and minutes of a CheckpointConfig cannot all be 0")
        self.save_checkpoint_steps, self.save_checkpoint_seconds = steps, None if steps else seconds
        self.keep_checkpoint_max = most or (0 if minutes else 1)
        self.keep_checkpoint_per_n_minutes = None if most else minutes
        if not isinstance(saved_network, Cell | None):
            raise TypeError(f"saved_network must be a Cell, got {type(saved_network).__name__}")
        self.saved_network, self.exception_save = saved_network, flag("exception_save", exception_save)
        self.integrated_save, self.crc_check = flag("integrated_save", integrated_save), flag("crc_check", crc_check)
        self.async_save = one_of("async_save", async_save, False, True, "thread")
        self.format = one_of("format", format, "ckpt", "safetensors")
        if not isinstance(append_info, list | tuple | None):
            raise TypeError(f"append_info must be a list, got {type(append_info).__name__}")
        self.append_dict: dict[str, Any] = {}
        for item in append_info or ():
            self.append_dict |= item if isinstance(item, Mapping) else {one_of("append_info", item, *_COUNTERS): 0}

    def get_checkpoint_policy(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if "checkpoint" in name or name == "saved_network"}


class ModelCheckpoint(Callback):
    """Saves `prefix-epoch_step.ckpt` as `config` says, and at the end. It removes only files that it wrote."""

    def __init__(
        self,
        prefix: str = "CKP",
        directory: str | os.PathLike[str] | None = None,
        config: CheckpointConfig | None = None,
    ) -> None:
        if not isinstance(prefix, str) or "/" in prefix:
            raise ValueError(f"prefix must be a string without '/', got {prefix!r}")
        if not isinstance(config, CheckpointConfig | None):
            raise TypeError(f"config must be a CheckpointConfig, got {type(config).__name__}")
        self._config, self._directory = config or CheckpointConfig(), Path(directory or ".").absolute()
        self._wanted_prefix = self._prefix = prefix
        self._files: list[tuple[Path, float]] = []
        self._saved_step, self._saved_at = 0, time.monotonic()
        self._run: Any = None
        self._saved_rate: Any = None
        self.latest_ckpt_file_name = ""

    def on_train_begin(self, run_context: RunContext) -> None:
        self._run = run_context.original_args()
        self._saved_step, self._saved_at, self._files = self._run.cur_step_num, time.monotonic(), []
        self._directory.mkdir(parents=True, exist_ok=True)
        taken = {path.name.rpartition("-")[0] for path in self._directory.glob(f"*.{self._config.format}")}
        numbered = (f"{self._wanted_prefix}_{number}" for number in itertools.count(1))
        self._prefix = next(name for name in itertools.chain([self._wanted_prefix], numbered) if name not in taken)

    def step_end(self, run_context: RunContext) -> None:
        run, config = run_context.original_args(), self._config
        steps, seconds = config.save_checkpoint_steps, config.save_checkpoint_seconds
        if (steps and run.cur_step_num % steps == 0) or (seconds and time.monotonic() - self._saved_at >= seconds):
            self._save(run)

    def epoch_end(self, run_context: RunContext) -> None:
        """Other callbacks may have changed the learning rate since the epoch's last step was saved."""
        run = run_context.original_args()
        if self._files and run.cur_step_num == self._saved_step and self._rate(run) != self._saved_rate:
            self._files.pop()
            self._save(run)

    def end(self, run_context: RunContext) -> None:
        if (run := run_context.original_args()).cur_step_num != self._saved_step:
            self._save(run)
        _wait_for_saves()

    def _skip(self, run_context: RunContext) -> None:
        """Evaluation changes no weight."""

    on_eval_step_end = on_eval_epoch_end = on_eval_end = _skip

    def __exit__(self, *error: Any) -> None:
        if error and error[0] and self._config.exception_save and self._run and self._run.cur_step_num:
            self._save(self._run, "_breakpoint")

    @staticmethod
    def _rate(run: Any) -> Any:
        rate = getattr(run.get("optimizer"), "learning_rate", None)
        return rate.tolist() if isinstance(rate, Parameter) else None

    def _save(self, run: Any, suffix: str = "") -> None:
        config = self._config
        extras = {k: v + run[_COUNTERS[k]] if k in _COUNTERS else v for k, v in config.append_dict.items()}
        if config.saved_network is None and (position := run.get("position")):
            extras[resuming.ENTRY] = position.encoded()
        path = self._directory / f"{self._prefix}-{run.cur_epoch_num}_{step_in_epoch(run)}{suffix}.{config.format}"
        save_checkpoint(
            run.train_network if config.saved_network is None else config.saved_network,
            path,
            config.integrated_save,
            config.async_save,
            extras,
            crc_check=config.crc_check,
            format=config.format,
        )
        self._saved_step, self._saved_at, self._saved_rate = run.cur_step_num, time.monotonic(), self._rate(run)
        self.latest_ckpt_file_name = run["latest_ckpt_file"] = str(path)
        self._files.append((path, self._saved_at))
        self._prune()

    def _prune(self) -> None:
        most, minutes, files = self._config.keep_checkpoint_max, self._config.keep_checkpoint_per_n_minutes, self._files
        if most and len(files) > most:
            stale = files.pop(0)
        elif minutes and len(files) > 2 and files[-2][1] - files[-3][1] < minutes * 60:
            stale = files.pop(-2)
        else:
            return
        if len(files) == 1:  # the last whole file must outlive the writing of the next
            _wait_for_saves()
        if files[-1][0].exists() or len(files) > 1:
            stale[0].unlink(missing_ok=True)
