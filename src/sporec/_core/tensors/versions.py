"""Telling when a Parameter's memory may have changed.

There are three ways to write to it. A view, NumPy's or a Tensor, comes from `asnumpy`, which gives the Parameter a new
version, and shows as one more reference to the memory for as long as it lives. Compiled code gives new versions before
and after it runs. An accelerator gives none, so a change of device counts for every Parameter.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from sporec.context._state import before_device_changes
from sporec.runtime.memory import is_sole_view


class Versioned(Protocol):
    _array: Any
    _version: object


# A version is a new object and not a number, so no two threads or processes can come up with the same.
_newest: list[object] = [object()]
_device_version: list[object] = [object()]


def mark_changed(weights: Iterable[Versioned]) -> None:
    version = object()
    for weight in weights:
        weight._version = version
    _newest[0] = version


def _mark_all_changed() -> None:
    _device_version[0] = _newest[0] = object()


before_device_changes.append(_mark_all_changed)


def versions_of(weights: Sequence[Versioned]) -> object:
    """Two of these are equal only if the weights are certain to have stayed the same in between."""
    versions = [_device_version[0], *(weight._version for weight in weights)]
    return versions if all(is_sole_view(weight._array) for weight in weights) else object()


class WeightWatch:
    """`versions_of` for a whole network, at no cost while no Parameter anywhere gets a new version."""

    def __init__(self, weights: Sequence[Versioned]) -> None:
        self._weights = weights
        self._seen: tuple[object, object] = None, None  # one attribute, as threads share it

    def epoch(self) -> object:
        """The same object as last time, unless the weights may have changed."""
        newest, before = self._seen
        if newest is _newest[0]:
            return before
        newest = _newest[0]
        versions = versions_of(self._weights)
        if versions == before:
            versions = before
        has_live_view = not isinstance(versions, list)
        self._seen = None if has_live_view else newest, versions
        return versions
