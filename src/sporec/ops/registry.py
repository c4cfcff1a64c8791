"""One definition serves as `ops.x`, `Tensor.x`, a Python operator and the class `ops.X`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar, TypeVar

from sporec.tensors.marks import recomputed
from sporec.tensors.tensor import Tensor
from sporec.tensors.watched import Watched

F = TypeVar("F", bound=Callable[..., Any])

FUNCTIONS: dict[str, Callable[..., Any]] = {}
CLASSES: dict[str, type[Primitive]] = {}

# MindSpore lists these among its operators, but they are built on the compiler, and so are imported on first use.
FROM_ABOVE = dict.fromkeys(["GradOperation", "grad", "jvp", "value_and_grad", "vjp"], "sporec.autodiff.api")
FROM_ABOVE |= {"get_grad": "sporec.autodiff.api"} | dict.fromkeys(["jacfwd", "jacrev", "vmap"], "sporec.autodiff.vmap")
FROM_ABOVE |= dict.fromkeys(["HookBackward", "InsertGradientOf"], "sporec.autodiff.hooks")
FROM_ABOVE |= dict.fromkeys(["derivative", "jet"], "sporec.autodiff.taylor")


def find(name: str) -> Any:
    """Serves as `__getattr__` of the modules that list operators."""
    if name not in FROM_ABOVE:
        raise AttributeError(f"sporec has no operator {name!r}")
    return getattr(import_module(FROM_ABOVE[name]), name)


class Primitive(Watched):
    """An operator as an object: it is made with its attributes, and then called on tensors."""

    _function: ClassVar[Callable[..., Any]]
    _attributes: ClassVar[inspect.Signature]
    _recompute: bool | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.name = type(self).__name__
        try:
            bound = self._attributes.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{self.name}{self._attributes}: {error}") from None
        bound.apply_defaults()
        for name, value in bound.arguments.items():
            setattr(self, name, value)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        attributes = {name: getattr(self, name) for name in self._attributes.parameters}
        if self._recompute is None:
            return type(self)._function(*args, **kwargs, **attributes)
        return recomputed(lambda: type(self)._function(*args, **kwargs, **attributes), self._recompute)

    def recompute(self, mode: bool = True) -> Primitive:
        """Have a backward pass compute this operator's results again; or keep them, even in a recomputed cell."""
        if not isinstance(mode, bool):
            raise TypeError(f"mode must be a bool, got {type(mode).__name__}")
        self._recompute = mode
        return self

    def __repr__(self) -> str:
        return f"Prim[{self.name}]"


def primitive(*names: str) -> Callable[[F], F]:
    """Publish a function as classes. Its keyword-only parameters are their attributes."""

    def register(function: F) -> F:
        keywords = [p for p in inspect.signature(function).parameters.values() if p.kind is p.KEYWORD_ONLY]
        attributes = inspect.Signature([p.replace(kind=p.POSITIONAL_OR_KEYWORD, annotation=p.empty) for p in keywords])
        members = {"__doc__": function.__doc__, "__module__": "sporec.ops", "_attributes": attributes}
        for name in names:
            CLASSES[name] = type(name, (Primitive,), {**members, "_function": staticmethod(function)})
        return function

    return register


def method(*names: str) -> Callable[[F], F]:
    """Publish a function as methods of Tensor."""

    def register(function: F) -> F:
        for name in names:
            setattr(Tensor, name, function)
        return function

    return register


def operator(*names: str, as_method: bool = True) -> Callable[[F], F]:
    """Publish a function under its own name and under `names`, of which the capitalised ones are classes."""

    def register(function: F) -> F:
        own = [function.__name__.rstrip("_"), *(name for name in names if name.islower())]
        FUNCTIONS.update(dict.fromkeys(own, function))
        method(*(own if as_method else ()))(function)
        return primitive(*(name for name in names if not name.islower()))(function)

    return register
