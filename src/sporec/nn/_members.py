"""Views of a cell's attributes, for code that reaches into `cell._cells` or `cell._params`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

from sporec._core.tensors.trace import stay_eager
from sporec._core.tensors.watched import attributes


class Derived:
    """A property that gives way when the instance sets an attribute of the same name."""

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self.compute = compute

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self if instance is None else self.compute(instance)


class Members(MutableMapping[str, Any]):
    """The attributes of one class. A change here is a change to the cell, and renames no parameter."""

    def __init__(self, cell: Any, kind: type) -> None:
        self._cell = cell
        self._kind = kind

    def __iter__(self) -> Iterator[str]:
        return iter([name for name, value in attributes(self._cell).items() if isinstance(value, self._kind)])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> Any:
        if not isinstance(value := attributes(self._cell)[name], self._kind):
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        stay_eager("it changes the members of a cell")
        vars(self._cell)[name] = value

    def __delitem__(self, name: str) -> None:
        stay_eager("it changes the members of a cell")
        del vars(self._cell)[name]
