"""Functions with `yield`. Each becomes a real generator, which runs the user's statements as it is advanced.

Only Python values may decide whether a `yield` is reached. Statements without one run as they do anywhere.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from sporec._core.tensors.number import Number
from sporec._core.tensors.trace import current
from sporec.errors import CompileError, LimitError, UnknownValueError
from sporec.frontend.interpreter.control_flow import Raised
from sporec.frontend.interpreter.expressions import MOST_OPEN_ROUNDS
from sporec.frontend.interpreter.handlers import catchable
from sporec.frontend.interpreter.joins import IRRELEVANT
from sporec.frontend.interpreter.patterns import Patterns
from sporec.frontend.interpreter.statements import BROKE, CONTINUED, JUMPS, RESULT, RETURNED, statements_of
from sporec.frontend.source.syntax import Node

Steps: TypeAlias = Generator[Any, Any, Any]


class Frame(Patterns):
    """One call of one function, with all the statements that compile."""

    def generate(self, definition: Node) -> Steps:
        def steps() -> Steps:
            self.start()
            yield from self._steps(definition.body)
            return None if self.control_variable(RESULT) is IRRELEVANT else self.control_variable(RESULT)

        return self.trace.born(steps())  # type: ignore[no-any-return]

    def on_Yield(self, node: Node) -> None:
        raise CompileError("a `yield` compiles as a statement of its own, or as the whole right side of `=`")

    def _known(self, condition: Any, node: Node) -> bool:
        if isinstance(condition, Number):
            with self.at(node):
                raise UnknownValueError("a tensor cannot decide whether a generator yields; yield from one place")
        return bool(condition)

    def _has_jumped(self, node: Node, jumps: Sequence[str] = JUMPS) -> bool:
        return any(self._known(self.control_variable(name), node) for name in jumps)

    def _steps(self, block: Node | None) -> Steps:
        for node in statements_of(block):
            if self._has_jumped(node):
                return
            if not node.yields:
                self.block([node])
            elif node.kind in ("Expr", "Assign") and node.value.kind == "Yield":
                source = node.value.value
                if source and source.kind == "From":
                    inner: Any = self.value(source.item)
                    items: Any = self.interpreter.iterate(inner)
                    steps: Any = inner if isinstance(inner, Generator) else items
                    sent = yield from steps
                else:
                    sent = yield self.value(source)
                for each in node.targets if node.kind == "Assign" else ():
                    self.assign(each.target, sent)
            elif node.kind == "If":
                yield from self._steps(node.body if self._known(self.test(node.test), node.test) else node.orelse)
            elif node.kind in ("For", "While"):
                yield from self._loop_steps(node)
            elif node.kind == "Try":
                yield from self._finally_steps(node)
            elif node.kind == "With":
                yield from self._with_steps(node, node.items)
            elif node.kind == "Match":
                subject = self.value(node.subject)
                cases = (case.body for case in node.cases if self._known(self.selects(case, subject), case.pattern))
                yield from self._steps(next(cases, None))
            else:
                self.block([node])  # which refuses the `yield`

    def _rounds(self, node: Node) -> Iterator[None]:
        if node.kind == "For":
            for item in self.interpreter.iterate(self.value(node.iter)):
                self.assign(node.target, item)
                yield
        else:
            while self._known(self.test(node.test), node.test):
                yield

    def _loop_steps(self, node: Node) -> Steps:
        for rounds, _ in enumerate(self._rounds(node)):
            if rounds == MOST_OPEN_ROUNDS:
                with self.at(node):
                    raise LimitError(f"this generator has not ended after {MOST_OPEN_ROUNDS:,} rounds")
            yield from self._steps(node.body)
            self.scope.set(CONTINUED, False)
            if self._has_jumped(node, (RETURNED, BROKE)):
                self.scope.set(BROKE, False)
                return
        yield from self._steps(node.orelse)

    def _caught(self, steps: Steps) -> Generator[Any, Any, BaseException | None]:
        """The steps, and then the program's error if they end in one."""
        try:
            yield from steps
        except GeneratorExit as closed:
            if current() is not self.trace:  # it is being collected, long after the compile
                raise
            return closed
        except Exception as caught:  # any that the user's `except` may want
            if (error := catchable(caught)) is None:
                raise
            vars(error).setdefault("origin", vars(caught).get("origin"))
            return error
        return None

    def _checked(self, steps: Steps, catches: Callable[[type | None], bool]) -> Steps:
        """The steps, with `refusing_checks` around each, so that it leaves the consumer's checks alone."""
        advance: Callable[[Any], Any] = steps.send
        sent = None
        while True:
            try:
                with self.refusing_checks(catches):
                    item = advance(sent)
            except StopIteration:
                return
            try:
                advance, sent = steps.send, (yield item)
            except BaseException as thrown:  # passed on, as `yield from` does
                advance, sent = steps.throw, thrown

    def _except_steps(self, node: Node) -> Steps:
        body = self._checked(self._steps(node.body), partial(self.expects, node))
        error = yield from self._caught(body)
        if error is None:
            yield from self._steps(node.orelse)
        elif handler := self.handler_for(node, type(error)):
            with self.handling(handler, error):
                yield from self._steps(handler.body)
        else:
            raise _again(error)

    def _guarded(self, node: Node, steps: Steps) -> Generator[Any, Any, BaseException | None]:
        """`_caught`, for steps after which Python would clean up even if the generator were dropped."""
        origin = self.scope.environment.source.origin(node, self.name, self.caller)
        self.interpreter.unfinished.append(origin)
        error = yield from self._caught(steps)
        self.interpreter.unfinished.remove(origin)
        return error

    def _finally_steps(self, node: Node) -> Steps:
        steps = self._except_steps(node)
        error = yield from (self._guarded(node, steps) if node.finalbody else self._caught(steps))
        pending = {name: self.control_variable(name) for name in JUMPS}
        for name in JUMPS:
            self.scope.set(name, False)
        yield from self._steps(node.finalbody and node.finalbody.body)
        if self._has_jumped(node):
            return
        if error is not None:
            raise _again(error)
        for name, value in pending.items():
            self.scope.set(name, value)

    def _with_steps(self, node: Node, items: Sequence[Node]) -> Steps:
        with self.at(items[0]):
            _, leave = self.enter(items[0])
        steps = self._with_steps(node, items[1:]) if items[1:] else self._steps(node.body)
        error = yield from self._guarded(node, steps)
        if error is None:
            leave(None, None, None)
        elif not self._known(self.truth(leave(type(error), error, None)), items[0]):
            raise _again(error)


def _again(error: BaseException) -> BaseException:
    return error if isinstance(error, GeneratorExit) else Raised(error)
