"""The device of a toy target: one core, with memory of its own, that does a launch's tasks in turn."""

import ctypes

import numpy as np

from sporec.runtime.accelerator.device import Accelerator
from sporec.runtime.cpu.loader import load_kernels
from sporec.runtime.memory import address_of, aligned_empty
from sporec.runtime.platform import Platform
from sporec.runtime.target import Target, named_target

CORE = named_target("generic")
SCRATCH_BYTES = 1 << 20
_KERNEL = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 4)


class Toy(Accelerator):
    name = "TOY"

    def __init__(self):
        super().__init__(PLATFORM.target_for("one"), pool_limit=1 << 20)
        self.memory = {}
        self.launches = 0
        self._scratch = self.allocate(SCRATCH_BYTES)

    def _take(self, size):
        block = aligned_empty((size,), np.dtype(np.uint8))
        self.memory[address_of(block)] = block
        return address_of(block)

    def _give_back(self, address):
        del self.memory[address]

    def copy(self, to, source, size):
        ctypes.memmove(to, source, size)

    upload = download = copy

    def synchronize(self):
        """A launch is done when it returns."""

    def load(self, kernels):
        return list(map(self._launcher, load_kernels(kernels, CORE)))

    def _launcher(self, library):
        def launch(tasks, arguments):
            self.launches += 1
            function = _KERNEL(library.addresses["kernel"])
            words = np.array(arguments, np.int64)
            for task in range(tasks):
                if failed := function(address_of(words), task, self._scratch.address):
                    status, first_event = arguments[-2:]
                    ctypes.c_int64.from_address(status).value = first_event + failed
                    return

        return launch


class ToyPlatform(Platform):
    label = "toy"
    processor_option = "toy"
    processors = ("one", "other")
    default_processor = "one"

    def target_for(self, processor):
        return Target("core-none-toy", processor, "")

    def why_unavailable(self):
        return None

    def _open(self):
        return Toy()


PLATFORM = ToyPlatform()
