"""The methods that the operators give to Tensor and Parameter.

A process that only runs a bundle or reads a dataset has tensors, but has not paid for importing the operators. Each
method therefore starts as a placeholder that imports them, so a Tensor is whole however it came to exist.
"""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from typing import Any

ATTACHED: list[tuple[type, str]] = []


class Placeholder:
    def __init__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: Any, cls: type | None = None) -> Any:
        import_module("sporec._ops")
        method = vars(self._owner)[self._name]
        if method is self:
            raise AttributeError(f"{self._owner.__name__}.{self._name} is used before its operator is defined")
        return method.__get__(instance, cls)


def add_placeholders(owner: type, names: Iterable[str]) -> None:
    for name in names:
        setattr(owner, name, Placeholder(owner, name))


def attach(owner: type, name: str, method: Any) -> None:
    """Put a method or property in its placeholder's stead. One that exists already cannot be replaced."""
    if name in vars(owner) and not isinstance(vars(owner)[name], Placeholder):
        raise RuntimeError(f"{owner.__name__}.{name} is declared twice")
    setattr(owner, name, method)
    ATTACHED.append((owner, name))
