"""Parameter: a named tensor that compiled code reads afresh at every call."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sporec.errors import ShapeError
from sporec.tensors.tensor import Tensor, like, write

DEFAULT_NAME = "Parameter"


class Parameter(Tensor):
    """A weight of a network. Unlike other tensors, `+=` and its kin change it in place."""

    def __init__(self, default_input: Any, name: str | None = None, requires_grad: bool = True) -> None:
        if not isinstance(requires_grad, bool):
            raise TypeError(f"requires_grad must be a bool, got {type(requires_grad).__name__}")
        super().__init__(default_input)
        self.name = DEFAULT_NAME if name is None else name
        self.requires_grad = requires_grad

    @property
    def data(self) -> Parameter:
        return self

    def value(self) -> Tensor:
        """The same memory, as a plain Tensor."""
        return self[...]

    def set_data(self, data: Any) -> Parameter:
        """Overwrite the values. `data` must have the same shape, and is cast to this dtype."""
        source = Tensor(data, self.dtype)
        if source._type.shape != self._type.shape:
            raise ShapeError(f"set_data cannot put {source._type} into the parameter {self.name}, {self._type}")
        write(self, source)
        return self

    def clone(self) -> Parameter:
        return like(self, Tensor(self))

    def __repr__(self) -> str:
        details = f"shape={self._type.shape}, dtype={self.dtype}, requires_grad={self.requires_grad}"
        return f"Parameter (name={self.name}, {details})"

    __str__ = __repr__


class ParameterTuple(tuple[Parameter, ...]):
    """A tuple that holds only Parameters."""

    def __new__(cls, iterable: Iterable[Parameter]) -> ParameterTuple:
        items = tuple(iterable)
        if wrong := [item for item in items if not isinstance(item, Parameter)]:
            raise TypeError(f"a ParameterTuple holds only Parameters, got {type(wrong[0]).__name__}")
        return super().__new__(cls, items)
