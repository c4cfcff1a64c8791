"""Further spellings of an operator that need no second definition."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from sporec._ops.registry import Primitive, operator_class, set_initializer
from sporec._ops.registry import renaming as renaming

F = TypeVar("F", bound=Callable[..., Any])


def as_class(name: str, *attributes: str) -> Callable[[F], F]:
    """Publish a function as a class whose attributes are the named parameters, in that order."""

    def register(function: F) -> F:
        parameters = inspect.signature(function).parameters
        inputs = [p for p in parameters.values() if p.name not in attributes and p.kind is not p.KEYWORD_ONLY]
        keywords = [parameters[name].replace(kind=inspect.Parameter.KEYWORD_ONLY) for name in attributes]
        body = functools.wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))
        vars(body)["__signature__"] = inspect.Signature(inputs + keywords)
        operator_class(name)(body)
        return function

    return register


def checking(name: str, check: Callable[..., object]) -> Callable[[F], F]:
    """Have the class `name`, which the function has just been published as, check its attributes when it is made."""

    def initialize(self: Primitive, *args: Any, **kwargs: Any) -> None:
        Primitive.__init__(self, *args, **kwargs)
        check(**self.attrs)

    def register(function: F) -> F:
        set_initializer(name, initialize)
        return function

    return register
