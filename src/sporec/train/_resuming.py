"""What a run needs to go on exactly, beyond its Parameters: its place in the data, and the random generators."""

from __future__ import annotations

import json
import random
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from sporec._core.tensors.tensor import Tensor
from sporec._ops.random.streams import get_rng_state, set_rng_state
from sporec.nn import Cell
from sporec.train._entries import CheckpointError

ENTRY = "sporec_position"
_loaded: WeakKeyDictionary[Cell, bytes] = WeakKeyDictionary()


def generators() -> dict[str, Any]:
    """Users' own sources and transforms draw from NumPy's and Python's."""
    return {"ops": get_rng_state().item(), "numpy": np.random.get_state(legacy=False), "python": random.getstate()}


def set_generators(states: Mapping[str, Any]) -> None:
    set_rng_state(Tensor(np.array(states["ops"], np.uint64)))
    np.random.set_state(states["numpy"])
    version, words, spare = states["python"]
    random.setstate((version, tuple(words), spare))


@contextmanager
def generators_kept() -> Iterator[None]:
    states = generators()
    try:
        yield
    finally:
        set_generators(states)


@dataclass
class Position:
    seed: int  # with an epoch's number, it decides that epoch's order and augmentation
    batches: int
    epochs_done: int = 0
    steps_into_epoch: int = 0
    steps_done: int = 0
    at_epoch_start: dict[str, Any] | None = None  # the generators, to read the epoch's first batches again
    when_saved: dict[str, Any] | None = None

    def encoded(self) -> NDArray[np.uint8]:
        """JSON in a tensor, which both formats can hold."""
        text = json.dumps(vars(self) | {"when_saved": generators()}, default=np.ndarray.tolist, separators=(",", ":"))
        return np.frombuffer(text.encode(), np.uint8)


def note_loaded(net: Cell, stored: Mapping[str, Tensor | str]) -> None:
    """Loading only remembers the position. The generators change when a Model resumes from it."""
    entry = stored.get(ENTRY)
    for _, cell in net.cells_and_names():
        _loaded.pop(cell, None)
        if isinstance(entry, Tensor):
            _loaded[cell] = entry.asnumpy().tobytes()


def position_to_resume(owner: Cell, initial_epoch: int, batches: int) -> Position | None:
    """The position that was loaded into `owner`, if it fits this run. It serves one run."""
    if (text := _loaded.pop(owner, None)) is None:
        return None
    try:
        position = Position(**json.loads(text))
    except (ValueError, TypeError) as error:
        raise CheckpointError(f"the checkpoint's entry {ENTRY!r} is damaged: {error}") from None
    if (position.epochs_done, position.batches) == (initial_epoch, batches):
        return position
    if initial_epoch:
        warnings.warn(
            f"this run does not continue the checkpoint's exactly, which would take "
            f"initial_epoch={position.epochs_done} and a dataset of {position.batches} batches",
            stacklevel=5,
        )
    return None
