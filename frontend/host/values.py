"""Python objects that exist only while compiled code runs, and how a host step gets its arguments."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Value
from sporec._core.tensors import number
from sporec._core.tensors.aliasing import TracedStorage
from sporec._core.tensors.number import Number
from sporec._core.tensors.tensor import Tensor, from_array, like, value_of, view_of
from sporec._core.tensors.trace import Trace
from sporec.errors import UnknownValueError
from sporec.frontend.guards import PLAIN, Guards
from sporec.frontend.interpreter.joins import items_of, rebuilt
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType

Recipe = Callable[[Sequence[NDArray[Any]], bool], Any]  # from a step's arrays, and whether this is only a trial
Shared = dict[TracedStorage, Value]  # tensors' memory, and what it held when the host got it


class HostValue:
    """What a host step gives. `example` is what it gave for made-up data; if `is_typed`, it always has that type."""

    __array_ufunc__ = None

    def __init__(self, example: Any, is_typed: bool, shared: Shared) -> None:
        self.example, self.is_typed, self.shared = example, is_typed, shared
        self.latest = threading.local()

    def __copy__(self) -> Any:
        """The real object, which is how a compiled call returns it."""
        return self.latest.value

    def _unknown(self, *args: Any) -> NoReturn:
        raise UnknownValueError("this result of Python on the host is known only at run time")

    __bool__ = __index__ = __float__ = __hash__ = __repr__ = __format__ = __array__ = _unknown
    __eq__ = __ne__ = __len__ = __iter__ = __getitem__ = __call__ = __deepcopy__ = _unknown


def known(value: Any) -> Any:
    """For code that looks at a value's class or identity."""
    if isinstance(value, HostValue):
        value._unknown()
    return value


def leaves(tree: Any) -> Iterator[Any]:
    if isinstance(tree, tuple | list | dict | set | slice):
        for item in (tree.start, tree.stop, tree.step) if isinstance(tree, slice) else items_of(tree):
            yield from leaves(item)
    else:
        yield tree


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A trial gets its arrays so, which shows whether the function writes to one."""
    view = array.view()
    view.flags.writeable = False
    return view


class Operands:
    """The arguments of one host step. What comes from the graph is among `values`, and the rest is kept here."""

    def __init__(self, trace: Trace, guards: Guards, arguments: Any, keeps: bool = False) -> None:
        """With `keeps`, the step only stores its arguments, and gets what lives outside as the object itself."""
        self._trace, self._guards, self._keeps = trace, guards, keeps
        self.values: list[Value] = []
        self.shared: Shared = {}
        self.copied: list[tuple[Any, Any]] = []  # each list, dict and array, and what it held
        self.objects: list[Any] = []  # those that are more than data
        self._recipe = self._recipe_for(arguments)

    def real(self, arrays: Sequence[NDArray[Any]]) -> Any:
        return self._recipe(arrays, False)

    def made_up(self) -> Any:
        """Arguments of the same types. Their floats are irregular, so that a matrix has an inverse."""
        generator = np.random.default_rng(0)
        shapes = [[n if isinstance(n, int) else 2 for n in value.type.shape] for value in self.values]
        arrays = [
            np.asarray(generator.uniform(0.25, 0.75, shape) + (not value.type.dtype.is_float), value.type.dtype.numpy)
            for value, shape in zip(self.values, shapes, strict=True)
        ]
        return self._recipe(list(map(_read_only, arrays)), True)

    @property
    def is_static(self) -> bool:
        return all(sizes.is_static(*value.type.shape) for value in self.values)

    def _recipe_for(self, item: Any) -> Recipe:
        at, is_outside = len(self.values), self._guards.is_outside(item)
        if isinstance(item, HostValue):
            if any(storage.read() is not value for storage, value in item.shared.items()):
                raise UnknownValueError("this array is the memory of a tensor that has been written to since")
            self.shared.update(item.shared)
            example = _read_only(item.example) if isinstance(item.example, np.ndarray) else item.example
            return lambda arrays, is_trial: example if is_trial else item.latest.value
        if isinstance(item, Number):
            self.values.append(number.value_of(item))
            return lambda arrays, is_trial: arrays[at].item()
        if isinstance(item, Tensor) and (item._traced or not self._keeps):
            self.values.append(value_of(self._trace, item))
            storage = view_of(self._trace, item).storage
            self.shared[storage] = storage.read()
            if type(item) is Tensor:
                return lambda arrays, is_trial: from_array(arrays[at])
            return lambda arrays, is_trial: like(item, from_array(arrays[at]))
        if self._keeps and is_outside and not self._guards.is_lent(item):
            return lambda arrays, is_trial: item
        if isinstance(item, np.ndarray) and not item.dtype.hasobject:
            self.copied.append((item, snapshot := item.copy()))
            return lambda arrays, is_trial: _read_only(snapshot) if is_trial else snapshot.copy()
        if isinstance(item, slice):
            bounds = self._recipe_for((item.start, item.stop, item.step))
            return lambda arrays, is_trial: slice(*bounds(arrays, is_trial))
        if type(item) in (tuple, list, dict) or (isinstance(item, tuple) and hasattr(item, "_make")):
            model, parts = rebuilt(item, [None] * len(item)), list(map(self._recipe_for, items_of(item)))
            self.copied += [] if isinstance(item, tuple) else [(item, item.copy())]
            return lambda arrays, is_trial: rebuilt(model, [part(arrays, is_trial) for part in parts])
        if not (item is None or item is ... or isinstance(item, (*PLAIN, type, DType, Enum))):
            self.objects.append(item)
        return lambda arrays, is_trial: item
