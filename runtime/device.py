"""A device: where kernels run."""

from __future__ import annotations

from abc import ABC, abstractmethod

from sporec.runtime.target import Target


class Device(ABC):
    """It works in the host's memory, under the native runner, unless it is an `Accelerator`."""

    is_emulated = False

    @property
    @abstractmethod
    def target(self) -> Target:
        """What code for this device is generated for."""

    @abstractmethod
    def why_unfit(self, target: Target) -> str | None:
        """Why stored code for `target` cannot run here, in words that follow the name of its file."""

    @abstractmethod
    def synchronize(self) -> None:
        """Wait for the queued work. The caller has the device to itself."""

    def wait(self) -> None:
        """`synchronize`, from any thread."""
        self.synchronize()
