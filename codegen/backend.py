"""A back end: all that the compiler has to know about one kind of processor."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from importlib import import_module

from sporec._core.ir.graph import Graph, Node
from sporec.codegen.schedule.loops import Launched, Traits
from sporec.codegen.schedule.planning import Launch
from sporec.runtime.target import Target


class Backend(ABC):
    """Code generation for one target. The package `codegen/<name>/` offers its subclass as `BACKEND`."""

    def __init__(self, target: Target) -> None:
        self.target = target

    @property
    @abstractmethod
    def traits(self) -> Traits:
        """How work is tiled and scheduled."""

    @abstractmethod
    def print_step(self, step: Launched, runs_rarely: bool) -> Launch:
        """The kernel or the library call that does a step. One that `runs_rarely` may trade speed for compile time."""

    def kept_nodes(self, graph: Graph, weights: Collection[int]) -> set[Node]:
        """The large nodes that it lowers whole, to a tuned kernel or a library call. The others are decomposed.

        `weights` are the positions of the graph's parameters that rarely change.
        """
        return set()


def backend_for(target: Target) -> Backend:
    backend: type[Backend] = import_module(f"sporec.codegen.{target.backend}").BACKEND
    return backend(target)
