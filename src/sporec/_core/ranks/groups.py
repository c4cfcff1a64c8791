"""A group of processes, and its collectives on NumPy arrays.

MPI would hang, or mix up data, if the members did different things. So they first compare notes on each collective.
"""

from __future__ import annotations

import os
import time
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

ENDED = -1  # in place of a note
SPIN_SECONDS, NAP_SECONDS = 0.02, 0.001


def _wait(request: Any) -> None:
    """MPI's own wait would keep the core from a rank that shares it, and would not see Ctrl-C."""
    naps_from = time.monotonic() + SPIN_SECONDS
    while not request.Test():
        if time.monotonic() < naps_from:
            os.sched_yield()
        else:
            time.sleep(NAP_SECONDS)


def _bytes(array: NDArray[Any]) -> NDArray[Any]:
    return array.reshape(-1).view(np.uint8)


class Group:
    def __init__(self, mpi: Any, communicator: Any, members: list[int]) -> None:
        """`members` are ranks of the whole job."""
        self.mpi, self.communicator, self.members = mpi, communicator, members
        self.rank: int = communicator.Get_rank()
        self.failure = ""  # after one, the members are out of step for good

    def _announce(self, note: int) -> Callable[[], list[int]]:
        """Returns a function that waits for every member's note."""
        notes = np.full(len(self.members), note, np.int64)
        request = self.communicator.Iallgather(self.mpi.IN_PLACE, notes)

        def collect() -> list[int]:
            _wait(request)
            return [int(note) for note in notes]

        return collect

    def _agree(self, action: str, array: NDArray[Any]) -> None:
        if not self.failure:
            what = f"{action} of {array.dtype}{list(array.shape)}"
            notes = self._announce(mine := zlib.crc32(what.encode()))()
            for member, note in zip(self.members, notes, strict=True):
                if note != mine:
                    state = "has ended" if note == ENDED else "is in another collective, or has another shape"
                    self.failure = f"this rank is in {what}, but rank {member} {state}"
        if self.failure:
            raise RuntimeError(self.failure)

    def leave(self) -> Callable[[], object]:
        """Tell the others that no more collectives will come from here. Returns a function that waits for them."""
        return list if self.failure else self._announce(ENDED)

    def all_reduce(self, array: NDArray[Any], op: str) -> NDArray[Any]:
        """In place, as is `broadcast`."""
        self._agree(f"AllReduce({op})", array)
        _wait(self.communicator.Iallreduce(self.mpi.IN_PLACE, array, getattr(self.mpi, op.upper())))
        return array

    def reduce_scatter(self, array: NDArray[Any], op: str) -> NDArray[Any]:
        self._agree(f"ReduceScatter({op})", array)
        part = np.empty((len(array) // len(self.members), *array.shape[1:]), array.dtype)
        _wait(self.communicator.Ireduce_scatter_block(array, part, getattr(self.mpi, op.upper())))
        return part

    def all_gather(self, array: NDArray[Any]) -> NDArray[Any]:
        self._agree("AllGather", array)
        joined = np.empty((len(array) * len(self.members), *array.shape[1:]), array.dtype)
        _wait(self.communicator.Iallgather(_bytes(array), _bytes(joined)))
        return joined

    def broadcast(self, array: NDArray[Any], root: int) -> NDArray[Any]:
        self._agree(f"Broadcast({root})", array)
        _wait(self.communicator.Ibcast(_bytes(array), root))
        return array
