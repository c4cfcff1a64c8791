"""Process-wide settings, as in `mindspore.context`."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

GRAPH_MODE = 0
PYNATIVE_MODE = 1
STRICT, LAX = 0, 2  # whether Python that cannot be compiled is an error, or runs on the host


@dataclass(slots=True)
class _Settings:
    mode: int = PYNATIVE_MODE
    device_target: str = "CPU"
    device_id: int = 0
    check_bprop: bool = False  # whether a `bprop` must return exactly its inputs' shapes and dtypes
    save_graphs: bool | int = False
    save_graphs_path: str = "sporec_graphs"
    jit_syntax_level: int = LAX


_settings = _Settings()
before_device_changes: list[Callable[[], None]] = []
_CHOICES: dict[str, tuple[object, ...]] = {
    "mode": (GRAPH_MODE, PYNATIVE_MODE),
    "device_target": ("CPU", "GPU"),
    "device_id": (0,),
    "check_bprop": (False, True),
    "save_graphs": (False, True, 2, 3),
    "jit_syntax_level": (STRICT, LAX),
}


def _require_known(name: str) -> None:
    known = [field.name for field in fields(_Settings)]
    if name not in known:
        raise ValueError(f"the setting {name!r} is not supported; the settings are {', '.join(known)}")


def set_context(**settings: Any) -> None:
    """Set `mode`, `device_target`, `device_id`, `jit_syntax_level`, `save_graphs` or `save_graphs_path`.

    An error changes nothing.
    """
    for name, value in settings.items():
        _require_known(name)
        if name == "save_graphs_path":
            settings[name] = os.fspath(value)
        elif value not in _CHOICES[name]:
            raise ValueError(f"{name}={value!r} is not supported; choose from {list(_CHOICES[name])}")
    if settings.get("device_target", _settings.device_target) != _settings.device_target:
        for prepare in before_device_changes:
            prepare()
    for name, value in settings.items():
        setattr(_settings, name, value)


def get_context(attr_key: str) -> Any:
    """The present value of one setting."""
    _require_known(attr_key)
    return getattr(_settings, attr_key)
