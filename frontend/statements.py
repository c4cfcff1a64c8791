"""Runs statements.

`return`, `break` and `continue` set hidden variables. Like any other, these may depend on a tensor, and then what
follows runs in a branch on them.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sporec.errors import CompileError
from sporec.frontend import flow, intercepts
from sporec.frontend.expressions import BINARY, Expressions
from sporec.frontend.flow import Raised
from sporec.frontend.intercepts import Indexed, negate
from sporec.frontend.joins import IRRELEVANT, UNBOUND, Choice
from sporec.frontend.syntax import Node
from sporec.tensors.number import Number
from sporec.typeinfer.sizes import Dim

RETURNED, BROKE, CONTINUED, RESULT, GO_ON = "$returned", "$broke", "$continued", "$result", "$go_on"
_JUMPS = (RETURNED, BROKE, CONTINUED)
UNROLLED_ROUNDS = 8  # a loop this short unrolls, which lets its rounds fuse
MOST_ROUNDS = 100_000


def _statements(block: Node | None) -> list[Node]:
    if block is None:
        return []
    if block.kind in ("IndentedBlock", "SimpleStatementSuite", "SimpleStatementLine"):
        return [statement for part in block.body for statement in _statements(part)]
    return _statements(block.body) if block.kind == "Else" else [block]


def _ends_in_jump(block: list[Node]) -> bool:
    return bool(block) and block[-1].kind in ("Return", "Break", "Continue", "Raise")


class Body(Expressions):
    def run(self, definition: Node) -> Any:
        if definition.kind == "Lambda":
            return self._with_options(definition.body.names, partial(self.visit, definition.body))
        self.scope.variables.update({**dict.fromkeys(_JUMPS, False), RESULT: IRRELEVANT, GO_ON: IRRELEVANT})
        self.block(_statements(definition.body))
        self._unless_jumped(partial(self._return, None))
        return self.scope.variables[RESULT]

    def _flag(self, name: str) -> Any:
        return self.scope.variables[name]

    def _unless_jumped(self, run: Callable[[], Any], jumps: Sequence[str] = _JUMPS) -> None:
        if any(self._flag(name) is True for name in jumps):
            return
        name = next((name for name in jumps if self._flag(name) is not False), None)
        if name is None:
            run()
            return

        def known(jumped: bool) -> None:
            self.scope.set(name, jumped)
            self._unless_jumped(run, jumps)

        self._branch(self._flag(name), partial(known, True), partial(known, False))

    def _branch(self, condition: bool | Number, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> None:
        def arm(run: Callable[[], Any]) -> None:
            run()
            if isinstance(condition, Number) and self._flag(RETURNED) is True and not self.scope.is_captured:
                for name in [name for name in self.scope.variables if not name.startswith("$")]:
                    self.scope.set(name, IRRELEVANT)

        flow.branch(self.trace, condition, partial(arm, if_true), partial(arm, if_false))

    def _with_options(self, names: Sequence[str], run: Callable[[], Any]) -> Any:
        """`run()`, traced once for each type that the variables may have."""
        for name in names:
            if (scope := self.scope.owner(name)) and isinstance(choice := scope.variables[name], Choice):

                def with_option(option: Any, name: str = name) -> Any:
                    self.scope.set(name, option)
                    return self._with_options(names, run)

                return flow.each_option(self.trace, choice, with_option)
        return run()

    def block(self, statements: list[Node]) -> None:
        for at, statement in enumerate(statements):
            if any(self._flag(name) is not False for name in _JUMPS):
                self._unless_jumped(partial(self.block, statements[at:]))
                return
            if statement.kind == "If" and any(
                _ends_in_jump(_statements(b)) for b in (statement.body, statement.orelse)
            ):
                with self.at(statement.test):  # what follows goes into the other arm, which needs no hidden variable
                    self._with_options(statement.test.names, partial(self.on_If, statement, statements[at + 1 :]))
                return
            header = {"If": "test", "While": "test", "For": "iter", "FunctionDef": "params"}.get(statement.kind)
            names = (getattr(statement, header) if header else statement).names
            self._with_options(names, partial(self.visit, statement))

    # Simple statements

    def on_Pass(self, node: Node) -> None:
        pass

    on_Global = on_Nonlocal = on_Pass  # they took effect when the scope was made

    def on_Expr(self, node: Node) -> None:
        self.visit(node.value)

    def on_Assign(self, node: Node) -> None:
        value = self.visit(node.value)
        for each in node.targets:
            self.assign(each.target, value)

    def on_AnnAssign(self, node: Node) -> None:
        if node.value:
            self.assign(node.target, self.visit(node.value))

    def on_AugAssign(self, node: Node) -> None:
        function, target = getattr(operator, f"i{BINARY[node.operator.kind.removesuffix('Assign')]}"), node.target
        interpreter = self.interpreter

        def updated(old: Any) -> Any:
            return interpreter.change(function, old, self.value(node.value))

        if target.kind == "Name":
            self.assign(target, updated(self.value(target)))
        elif target.kind == "Attribute":
            owner, name = self.value(target.value), self.mangled(target.attr.value)
            interpreter.set_attribute(owner, name, updated(interpreter.get_attribute(owner, name)))
        else:
            owner, key = self.value(target.value), self.key(target)
            interpreter.change(operator.setitem, owner, key, updated(interpreter.get_item(owner, key)))

    def on_Del(self, node: Node) -> None:
        for target in [e.value for e in node.target.elements] if node.target.kind == "Tuple" else [node.target]:
            if target.kind == "Subscript":
                self.interpreter.change(operator.delitem, self.value(target.value), self.key(target))
            elif target.kind == "Name":
                self.scope.set(target.value, UNBOUND)
            else:
                raise CompileError("compiled code can delete only variables and items")

    def on_FunctionDef(self, node: Node) -> None:
        decorators = [self.value(decorator.decorator) for decorator in node.decorators]
        function = self.interpreter.closure(node, self)
        for decorator in reversed(decorators):
            function = self.interpreter.call(decorator, function)
        self.scope.set(node.name.value, function)

    def on_Raise(self, node: Node) -> None:
        error = self.value(node.exc) if node.exc else RuntimeError("no active exception to raise again")
        raise Raised(error() if isinstance(error, type) else error)

    def on_Assert(self, node: Node) -> None:
        def fail() -> None:
            with self.at(node):
                raise Raised(AssertionError(self.value(node.msg) if node.msg else "the assertion failed"))

        if __debug__:
            flow.branch(self.trace, self.test(node.test), lambda: None, fail)

    def _return(self, value: Any) -> None:
        self.scope.set(RESULT, value)
        self.scope.set(RETURNED, True)

    def on_Return(self, node: Node) -> None:
        self._return(node.value and self.visit(node.value))

    def on_Break(self, node: Node) -> None:
        self.scope.set(BROKE, True)

    def on_Continue(self, node: Node) -> None:
        self.scope.set(CONTINUED, True)

    # Branches and loops

    def on_If(self, node: Node, following: Sequence[Node] = ()) -> None:
        arms = (partial(self.block, [*_statements(part), *following]) for part in (node.body, node.orelse))
        self._branch(self.test(node.test), *arms)

    def _round(self, node: Node, item: Any = None) -> None:
        if node.kind == "For":
            self.assign(node.target, item)
        self.block(_statements(node.body))
        self.scope.set(CONTINUED, False)

    def _goes_on(self, test: Node | None) -> bool | Number:
        """Whether the loop has another round, as far as its test and its jumps say."""
        if test is None:
            return negate(self._flag(RETURNED) | self._flag(BROKE))
        self.scope.set(GO_ON, False)
        self._unless_jumped(lambda: self._with_options(test.names, lambda: self.scope.set(GO_ON, self.test(test))))
        result: bool | Number = self._flag(GO_ON)
        self.scope.set(GO_ON, IRRELEVANT)
        return result

    def _roll(self, node: Node, start: Any, count: Dim | None, item: Callable[[Any], Any], optional: bool) -> bool:
        """Make the remaining rounds a loop of the graph. Returns False if that was optional and did not work out."""

        def body(index: Any) -> bool | Number:
            for name, value in {RETURNED: False, BROKE: False, RESULT: IRRELEVANT}.items():
                self.scope.set(name, value)
            self._round(node, item(index))
            return self._goes_on(node.test if node.kind == "While" else None)

        if optional and not self.interpreter.may_roll:
            return False
        try:
            flow.loop(self.trace, start, count, body, optional)
        except RecursionError:
            raise
        except Exception:  # a real mistake in the body comes up again when it is unrolled
            if optional:
                return False
            raise
        self.interpreter.has_rolled |= optional
        return True

    def _finish_loop(self, node: Node) -> None:
        broke = self._flag(BROKE)
        self.scope.set(BROKE, False)
        if node.orelse:
            self._branch(broke, lambda: None, partial(self.block, _statements(node.orelse)))

    def on_While(self, node: Node) -> None:
        for rounds in range(MOST_ROUNDS):
            go_on = self._goes_on(node.test)
            must = isinstance(go_on, Number)
            if go_on is False or (
                (must or rounds == UNROLLED_ROUNDS) and self._roll(node, go_on, None, lambda index: None, not must)
            ):
                self._finish_loop(node)
                return
            self._round(node)
        raise CompileError(f"this loop has to be unrolled, and has not ended after {MOST_ROUNDS:,} rounds")

    def _iterable(self, node: Node) -> Any:
        if node.kind == "Call" and node.func.kind == "Name" and self.value(node.func) in (enumerate, zip, reversed):
            function = self.value(node.func)
            if not any(arg.star or arg.keyword for arg in node.args):
                parts = [self._iterable(arg.value) for arg in node.args]
                return intercepts.combine(function, parts) or self.interpreter.call(function, *parts)
        return self.value(node)

    def on_For(self, node: Node) -> None:
        with self.at(node.iter):
            iterable = self._iterable(node.iter)
            indexed = Indexed.of(iterable)
            if indexed is not None and not isinstance(indexed.count, int):
                self._roll(node, True, indexed.count, indexed.item, optional=False)
            else:
                self._unroll(node, iterable, indexed)
        self._finish_loop(node)

    def _unroll(self, node: Node, iterable: Any, indexed: Indexed | None) -> None:
        for rounds, item in enumerate(self.interpreter.iterate(iterable)):
            # Types often settle after one round, as in `total = 0; total += x`, so there is a second try.
            if indexed is not None and rounds < 2 and len(indexed) - rounds > UNROLLED_ROUNDS:
                rest = indexed.after(rounds)
                if self._roll(node, start := self._goes_on(None), rest.count, rest.item, optional=True):
                    jumps = any(part.kind in ("Break", "Return") for part in node.body.walk())
                    if start is True and not jumps and isinstance(iterable, range) and not self._rebinds(node):
                        self.assign(node.target, iterable[-1])
                    return
            if rounds == MOST_ROUNDS:
                raise CompileError(f"this loop has to be unrolled, and has more than {MOST_ROUNDS:,} rounds")
            self._unless_jumped(partial(self._round, node, item))
            if self._flag(RETURNED) is True or self._flag(BROKE) is True:
                return

    def _rebinds(self, node: Node) -> bool:
        return self.scope.is_captured or not node.body.assigned.isdisjoint(node.target.names)
