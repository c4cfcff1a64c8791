"""Internal: running plans on the host's processor."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from sporec.runtime.cpu.loader import TOOLCHAIN, runner_code, start_runner
from sporec.runtime.device import Device
from sporec.runtime.platform import Platform
from sporec.runtime.target import CPU_NAMES, Target, current_target, named_target


class Cpu(Device):
    @property
    def target(self) -> Target:
        return current_target()

    def why_unfit(self, target: Target) -> str | None:
        missing = PLATFORM.lacks(target)
        return f"needs {', '.join(missing[:6])}, which this processor lacks" if missing else None

    def synchronize(self) -> None:
        """Its work is done when a call returns."""


class CpuPlatform(Platform):
    label = "CPU"
    processor_option = "cpu"
    processors = CPU_NAMES
    default_processor = "host"
    toolchain = TOOLCHAIN

    def target_for(self, processor: str) -> Target:
        return named_target(processor)

    def why_unavailable(self) -> None:
        return None

    def _open(self) -> Device:
        return Cpu()

    def support_code(self) -> Mapping[str, Callable[[], bytes]]:
        return {"runner": runner_code}

    def begin_compile(self) -> None:
        start_runner()

    def lacks(self, target: Target) -> list[str]:
        return named_target("host").lacks(target)


PLATFORM = CpuPlatform()
