"""A call of a function whose source is followed: its arguments, and how it may recurse."""

from __future__ import annotations

import inspect
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sporec._core.tensors import number
from sporec.errors import CompileError, LimitError
from sporec.frontend.interpreter import control_flow
from sporec.frontend.interpreter.base import Activation, BaseInterpreter
from sporec.frontend.interpreter.control_flow import Raised, Variables
from sporec.frontend.interpreter.generators import Frame
from sporec.frontend.interpreter.joins import IRRELEVANT, UNBOUND
from sporec.frontend.interpreter.scopes import Scope
from sporec.frontend.source.syntax import Node
from sporec.typeinfer.shapes import ErrorTemplate

MOST_NESTED_CALLS = 200
MOST_TAIL_CALLS = 100_000  # at run time
DEEPEST_INLINED = 32  # levels of a recursion that a tensor ends
MOST_INLINED = 300  # calls in one such recursion; with more, it gets half the levels


_limits: list[int] = []  # Python's recursion limit, as each trace that is under way found it
_limits_lock = threading.Lock()


@contextmanager
def deep_stack() -> Iterator[None]:
    """Following one of the user's calls takes some 30 of ours, so Python's limit is raised meanwhile."""
    with _limits_lock:
        _limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_limits[-1], 40 * MOST_NESTED_CALLS))
    try:
        yield
    finally:
        with _limits_lock:
            sys.setrecursionlimit(_limits.pop())


class Retrace(BaseException):
    """The trace has to start again, with what `Recursions` has learnt. No handler of errors may stop this."""


class _Again(NamedTuple):
    """What a tail call gives, in a function that runs as a loop."""

    arguments: tuple[Any, ...]


class Closure:
    """A function whose body we run ourselves."""

    # Slots keep `functools.wraps`, which copies `__dict__`, from giving a wrapper the body of what it wraps.
    __slots__ = ("__dict__", "__signature__", "home", "interpreter", "node")

    def __init__(self, interpreter: BaseInterpreter, node: Node, home: Scope, name: str, signature: inspect.Signature):
        self.interpreter, self.node, self.home, self.__signature__ = interpreter, node, home, signature
        self.__name__ = self.__qualname__ = name

    def _bound(self, args: Any, kwargs: dict[str, Any]) -> dict[str, Any]:
        try:
            bound = self.__signature__.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{self.__qualname__}(): {error}") from None
        bound.apply_defaults()
        for name, parameter in self.__signature__.parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                self.interpreter.trace.born(bound.arguments[name])
        return dict(bound.arguments)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        arguments, stack = self._bound(args, kwargs), self.interpreter.stack
        stack.append(self._activation())
        try:
            return (self._loop if self.interpreter.recursions.as_loop.get(self.node) else self._run)(arguments)
        finally:
            stack.pop()

    def _activation(self) -> Activation:
        interpreter, node, region = self.interpreter, self.node, self.interpreter.trace.region
        if len(interpreter.stack) >= MOST_NESTED_CALLS:
            error = CompileError if any(call.depth for call in interpreter.stack) else LimitError
            raise error(f"the calls nest too deeply: more than {MOST_NESTED_CALLS} cannot be inlined")
        caller = next((call for call in reversed(interpreter.stack) if call.node is node), None)
        if caller is None:
            return Activation(node, region, None)
        first = caller.first or caller
        if caller.region is region:
            return Activation(node, region, first, caller.depth)
        deepest = interpreter.recursions.depths.get(node, DEEPEST_INLINED)
        if caller.depth >= deepest and interpreter.recursions.may_run_in_python:
            raise CompileError("a tensor ends this recursion, and the call is not the last thing that it does")
        if caller.depth >= deepest:
            raise Raised(RecursionError(f"compiled code follows this recursion on a tensor for only {deepest} levels"))
        first.inlined += 1
        if first.inlined > MOST_INLINED and deepest > 1:
            interpreter.recursions.depths[node] = deepest // 2
            raise Retrace
        return Activation(node, region, first, caller.depth + 1)

    def _run(self, arguments: dict[str, Any]) -> Any:
        body, entry = self.node.body, self.interpreter.trace.region
        names = sorted(body.assigned)  # a set's order differs between processes, and would reorder what loops carry
        variables = Variables(dict.fromkeys(names, UNBOUND) | arguments)
        scope = Scope(self.home.environment, self.home, variables, body.declared("Global"))
        frame = Frame(self.interpreter, scope, self.__qualname__)
        frame.first_argument = next(iter(arguments.values()), None)

        def tail_call(function: Any, args: Any, kwargs: dict[str, Any]) -> Any:
            as_loop = self.interpreter.recursions.as_loop
            callee, bound_to = self.interpreter.resolve(function)
            if callee is self and self.node not in as_loop and self.interpreter.trace.region is not entry:
                as_loop[self.node] = True
                raise Retrace
            if callee is self and as_loop.get(self.node):
                return _Again(tuple(self._bound([*bound_to, *args], kwargs).values()))
            return self.interpreter.call(function, *args, **kwargs)

        frame.tail_call, frame.tail_calls = tail_call, self.node.tail_calls
        return frame.generate(self.node) if self.node.body.yields else frame.run(self.node)

    def _loop(self, arguments: dict[str, Any]) -> Any:
        trace = self.interpreter.trace
        state = trace.born(Variables(arguments=tuple(arguments.values()), result=IRRELEVANT))

        def finish(outcome: Any) -> bool:
            trace.touch(state)
            again = isinstance(outcome, _Again)
            state.update(arguments=outcome.arguments if again else IRRELEVANT, result=IRRELEVANT if again else outcome)
            return again

        def once(values: tuple[Any, ...]) -> Any:
            return control_flow.each_option(trace, self._run(dict(zip(arguments, values, strict=True))), finish)

        def body(index: Any) -> Any:
            error_template = ErrorTemplate(
                RecursionError, f"this recursion has not ended after {MOST_TAIL_CALLS:,} calls"
            )
            trace.check(number.value_of(index < MOST_TAIL_CALLS), error_template)
            return control_flow.each_option(trace, state["arguments"], once)

        origin = self.home.environment.source.origin(getattr(self.node, "name", self.node), self.__name__, trace.origin)
        try:
            with trace.setting(origin=origin):
                control_flow.loop(trace, True, None, body)
        except LimitError as error:
            vars(error).setdefault("origin", origin)
            raise
        except (CompileError, TypeError):  # such as an argument whose shape changes; inlining may still work
            self.interpreter.recursions.as_loop[self.node] = False
            raise Retrace from None
        return state["result"]
