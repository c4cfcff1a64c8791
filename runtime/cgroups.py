"""The limits that Linux's control groups, of version 1 or 2, put on this process, as in a container."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

ROOT = Path("/")


def cpu_quotas() -> dict[Path, int]:
    """The cgroups that limit this process's CPU time, each with its number of CPUs, rounded up."""
    quotas = {}
    for folder in _folders("cpu"):
        words = _read(folder / "cpu.max").split()
        words = words or [_read(folder / "cpu.cfs_quota_us"), _read(folder / "cpu.cfs_period_us")]
        if len(words) == 2 and all(map(_is_limit, words)):
            quota, period = map(int, words)
            quotas[folder] = -(-quota // period)
    return quotas


def memory_limits() -> list[int]:
    """The limits on this process's memory, in bytes."""
    names = ("memory.max", "memory.limit_in_bytes")
    words = [_read(folder / name) for folder in _folders("memory") for name in names]
    return [int(word) for word in words if _is_limit(word)]


def _is_limit(word: str) -> bool:
    """No limit is spelled "max" or "-1"."""
    return word.isdecimal() and int(word) > 0


def _read(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes()).strip()
    except OSError:  # another system, the other version, or a controller that is off
        return ""


def _folders(controller: str) -> Iterator[Path]:
    """The process's own cgroups and their ancestors, whose limits hold too, as far up as they are mounted."""
    own = _own_cgroups()
    for hierarchy, top, mount_point in _mounts(controller):
        folder = ROOT / mount_point.lstrip("/")
        yield folder
        cgroup = PurePosixPath(own.get(hierarchy, top))
        if cgroup.is_relative_to(top) and ".." not in cgroup.parts:  # or else it lies outside what is mounted
            for name in cgroup.relative_to(top).parts:
                folder /= name
                yield folder


def _own_cgroups() -> dict[str, str]:
    """The process's cgroup for each controller of version 1, and under "" that of version 2."""
    lines = re.findall(r"^\d+:([^:\n]*):(.*)$", _read(ROOT / "proc/self/cgroup"), re.MULTILINE)
    return {controller: cgroup for controllers, cgroup in lines for controller in controllers.split(",")}


def _mounts(controller: str) -> list[tuple[str, str, str]]:
    """For each mount that may have a controller: its key in `_own_cgroups`, the cgroup at its top, and its place."""
    pattern = r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$"
    lines = re.findall(pattern, _read(ROOT / "proc/self/mountinfo"), re.MULTILINE)
    mounts = [
        ("" if version == "cgroup2" else controller, _unescaped(top), _unescaped(mount_point))
        for top, mount_point, version, options in lines
        if version == "cgroup2" or controller in options.split(",")
    ]
    usual = [("", "/", "/sys/fs/cgroup"), (controller, "/", f"/sys/fs/cgroup/{controller}")]
    return mounts or usual


def _unescaped(path: str) -> str:
    """The table of mounts writes spaces and backslashes in octal."""
    return re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), path)
