"""What a GPU and the emulator have in common: one stream of work, and a pool of memory."""

from __future__ import annotations

import gc
import os
import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec.runtime.memory import address_of, size_class
from sporec.runtime.plan import KernelSource
from sporec.runtime.target import Target

SMALLEST_BLOCK = 512
Launcher = Callable[[int, Sequence[int]], None]  # takes the number of blocks, and the arguments


class Block:
    """Device memory. It goes back to the pool at once, since whatever uses it next comes later in the same stream."""

    __slots__ = ("_free", "address")

    def __init__(self, address: int, free: list[int]) -> None:
        self.address, self._free = address, free

    def __del__(self) -> None:
        self._free.append(self.address)


class Parameters:
    """A kernel's arguments as a launch takes them: the address of an array of pointers, one to each."""

    def __init__(self) -> None:
        self._reserve(0)

    def _reserve(self, count: int) -> None:
        self._words = np.zeros(count + 1, np.int64)
        self._pointers = address_of(self._words) + 8 * np.arange(count + 1, dtype=np.int64)
        self._address = address_of(self._pointers)

    def pack(self, arguments: Sequence[int]) -> int:
        if len(arguments) >= len(self._words):
            self._reserve(len(arguments))
        self._words[: len(arguments)] = arguments
        return self._address


class Device(ABC):
    """Use it inside `with device:`, which keeps other threads off the stream."""

    is_emulated = False
    stream = 0

    def __init__(self, target: Target, pool_limit: int) -> None:
        self.target, self._pool_limit = target, pool_limit
        self.parameters = Parameters()
        self._free: dict[int, list[int]] = defaultdict(list)
        self._lock = lock = threading.RLock()
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    def allocate(self, size: int) -> Block:
        rounded = size_class(max(size, SMALLEST_BLOCK))
        free = self._free[rounded]
        return Block(free.pop() if free else self._fresh(rounded), free)

    def _fresh(self, size: int) -> int:
        if sum(kept * len(free) for kept, free in self._free.items()) > self._pool_limit:
            self._empty_pool()
        if not (address := self._take(size)):
            gc.collect()
            self._empty_pool()
            if not (address := self._take(size)):
                raise MemoryError(f"the GPU has no room for {size:,} more bytes")
        return address

    def _empty_pool(self) -> None:
        self.synchronize()
        for free in self._free.values():
            while free:
                self._give_back(free.pop())

    def holding(self, array: NDArray[Any]) -> Block:
        block, dense = self.allocate(array.nbytes), np.ascontiguousarray(array)
        self.upload(block.address, address_of(dense), array.nbytes)
        return block

    def read(self, address: int, shape: tuple[int, ...], dtype: Any) -> NDArray[Any]:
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
    def synchronize(self) -> None: ...

    @abstractmethod
    def load(self, kernel: KernelSource) -> Launcher: ...

    @abstractmethod
    def record(self, work: Callable[[], object]) -> Callable[[], None]:
        """A function that repeats the launches and copies of `work`, none of which is carried out now."""
