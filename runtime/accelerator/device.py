"""A device with memory of its own: one stream of work, and a pool of memory."""

from __future__ import annotations

import gc
import os
import threading
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sporec.runtime.accelerator.exchange import Exchange
from sporec.runtime.device import Device
from sporec.runtime.memory import address_of, size_class
from sporec.runtime.plan import KernelSource
from sporec.runtime.target import Target

SMALLEST_BLOCK = 512
Launcher = Callable[[int, Sequence[int]], None]  # takes the number of tasks, and the arguments


@dataclass(slots=True)
class MemoryUsage:
    """In bytes. Reserved memory has been taken from the device; the allocated part of it is in use."""

    allocated: int = 0
    reserved: int = 0
    max_allocated: int = 0
    max_reserved: int = 0


class Block:
    """Device memory. It goes back to the pool at once, since whatever uses it next comes later in the same stream."""

    __slots__ = ("_free", "_size", "_usage", "address")

    def __init__(self, address: int, size: int, free: list[int], usage: MemoryUsage) -> None:
        self.address = address
        self._size = size
        self._free = free
        self._usage = usage
        usage.allocated += size
        usage.max_allocated = max(usage.max_allocated, usage.allocated)

    def __del__(self) -> None:
        self._free.append(self.address)
        self._usage.allocated -= self._size


class Accelerator(Device):
    """Use it inside `with device:`, which keeps other threads off the stream."""

    name: str  # for messages
    exchange: Exchange | None = None  # if other libraries can reach its memory

    def __init__(self, target: Target, pool_limit: int) -> None:
        self._target = target
        self._pool_limit = pool_limit
        self.usage = MemoryUsage()
        self._free: dict[int, list[int]] = defaultdict(list)
        self._lock = lock = threading.RLock()
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    @property
    def target(self) -> Target:
        return self._target

    def why_unfit(self, target: Target) -> str | None:
        own = self.target.cpu
        return None if own == target.cpu else f"is for {target.cpu}, and this {self.name} is {own}"

    def wait(self) -> None:
        with self:
            self.synchronize()

    def allocate(self, size: int) -> Block:
        rounded = size_class(max(size, SMALLEST_BLOCK))
        free = self._free[rounded]
        return Block(free.pop() if free else self._fresh(rounded), rounded, free, self.usage)

    def _fresh(self, size: int) -> int:
        if sum(kept * len(free) for kept, free in self._free.items()) > self._pool_limit:
            self.empty_pool()
        if not (address := self._take(size)):
            gc.collect()
            self.empty_pool()
            if not (address := self._take(size)):
                raise MemoryError(f"the {self.name} has no room for {size:,} more bytes")
        self.usage.reserved += size
        self.usage.max_reserved = max(self.usage.max_reserved, self.usage.reserved)
        return address

    def empty_pool(self) -> None:
        self.synchronize()
        for size, free in self._free.items():
            while free:
                self._give_back(free.pop())
                self.usage.reserved -= size

    def holding(self, array: NDArray[Any]) -> Block:
        block = self.allocate(array.nbytes)
        dense = np.ascontiguousarray(array)
        self.upload(block.address, address_of(dense), array.nbytes)
        return block

    def read(self, address: int, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        array = np.empty(shape, dtype)
        self.download(address_of(array), address, array.nbytes)
        return array

    @abstractmethod
    def _take(self, size: int) -> int:
        """The address of new memory, or 0 if there is none."""

    @abstractmethod
    def _give_back(self, address: int) -> None: ...

    @abstractmethod
    def upload(self, to: int, source: int, size: int) -> None:
        """The host's memory may change again as soon as this returns."""

    @abstractmethod
    def download(self, to: int, source: int, size: int) -> None:
        """Waits for the stream."""

    @abstractmethod
    def copy(self, to: int, source: int, size: int) -> None: ...

    @abstractmethod
    def load(self, kernels: Sequence[KernelSource]) -> list[Launcher]: ...

    def record(self, work: Callable[[], object]) -> Callable[[], None]:
        """A function that repeats the launches and copies of `work`, none of which is carried out now.

        A device that can replay them without Python overrides this.
        """

        def repeat() -> None:
            work()

        return repeat
