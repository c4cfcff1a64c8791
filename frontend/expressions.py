"""Evaluates expressions. Python values stay Python values; tensors and run-time numbers add to the graph."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from sporec.errors import CompileError
from sporec.frontend import flow, intercepts
from sporec.frontend.flow import Variables
from sporec.frontend.intercepts import negate, truth
from sporec.frontend.joins import UNBOUND, Choice
from sporec.frontend.scopes import Scope
from sporec.frontend.syntax import Node
from sporec.tensors.number import Number

if TYPE_CHECKING:
    from sporec.frontend.calls import Interpreter

BINARY = {
    "Add": "add", "Subtract": "sub", "Multiply": "mul", "Divide": "truediv", "FloorDivide": "floordiv",
    "Modulo": "mod", "Power": "pow", "MatrixMultiply": "matmul", "LeftShift": "lshift", "RightShift": "rshift",
    "BitAnd": "and", "BitOr": "or", "BitXor": "xor",
}  # fmt: skip
_UNARY: dict[str, Any] = {"Plus": operator.pos, "Minus": operator.neg, "BitInvert": operator.invert}
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "LessThan": operator.lt,
    "LessThanEqual": operator.le,
    "GreaterThan": operator.gt,
    "GreaterThanEqual": operator.ge,
    "Equal": intercepts.equals,
    "NotEqual": intercepts.differs,
    "Is": intercepts.identical,
    "IsNot": lambda a, b: negate(intercepts.identical(a, b)),
    "In": lambda a, b: intercepts.contains(b, a),
    "NotIn": lambda a, b: negate(intercepts.contains(b, a)),
}
_KEYWORDS = {"True": True, "False": False, "None": None}


class Expressions:
    """One call of one function. A method `on_X` handles libcst's node X."""

    def __init__(self, interpreter: Interpreter, scope: Scope, name: str) -> None:
        self.interpreter, self.trace, self.scope, self.name = interpreter, interpreter.trace, scope, name
        self.caller = self.trace.origin
        self.first_argument: Any = None

    @contextmanager
    def at(self, node: Node) -> Iterator[None]:
        """New graph nodes, and errors, point at `node`."""
        outer = self.trace.origin
        origin = self.trace.origin = self.scope.environment.source.origin(node, self.name, self.caller)
        try:
            yield
        except Exception as error:
            vars(error).setdefault("origin", origin)
            raise
        finally:
            self.trace.origin = outer

    def visit(self, node: Node) -> Any:
        with self.at(node):
            handler = getattr(self, f"on_{node.kind}", None)
            if handler is None:
                raise CompileError(f"this kind of Python ({node.kind}) cannot be compiled")
            return handler(node)

    def value(self, node: Node | None) -> Any:
        result = None if node is None else self.visit(node)
        if node and isinstance(result, Choice):
            with self.at(node):
                raise CompileError("the type or shape of this depends on a tensor; assign it to a variable first")
        return result

    def test(self, node: Node) -> bool | Number:
        with self.at(node):
            if node.kind == "BooleanOperation":
                left, is_and = self.test(node.left), node.operator.kind == "And"
                arms = (lambda: self.test(node.right)), (lambda: not is_and)
                return flow.branch(self.trace, left, *arms[:: 1 if is_and else -1])  # type: ignore[no-any-return]
            return self.truth(self.value(node))

    def truth(self, value: Any) -> bool | Number:
        return self.interpreter.natively(truth, value)  # type: ignore[no-any-return]

    def mangled(self, name: str) -> str:
        owner = self.scope.environment.class_name.lstrip("_")
        return f"_{owner}{name}" if owner and name.startswith("__") and not name.endswith("__") else name

    # Atoms

    def on_Name(self, node: Node) -> Any:
        return _KEYWORDS[node.value] if node.value in _KEYWORDS else self.scope.get(node.value)

    def on_SimpleString(self, node: Node) -> Any:
        return ast.literal_eval(node.value)

    on_Integer = on_Float = on_Imaginary = on_SimpleString

    def on_Ellipsis(self, node: Node) -> Any:
        return ...

    def on_ConcatenatedString(self, node: Node) -> Any:
        return self.value(node.left) + self.value(node.right)

    def on_FormattedString(self, node: Node) -> str:
        def text(parts: list[Node]) -> str:
            return "".join(literal(part.value) if part.kind.endswith("Text") else field(part) for part in parts)

        def literal(raw: str) -> str:
            opening = node.start.lower().replace("f", "")
            return str(ast.literal_eval(opening + raw.replace("{{", "{").replace("}}", "}") + " " + node.end))[:-1]

        def field(part: Node) -> str:
            line = self.scope.environment.source.origin(part, self.name, None)
            written = line.text[line.start + 1 : line.stop]
            label = written[: written.index("=", part.expression.span[3] - line.start - 1) + 1] if part.equal else ""
            conversion = part.conversion or ("r" if part.equal and part.format_spec is None else None)
            template = "{0!" + conversion + ":{1}}" if conversion else "{0:{1}}"
            value, spec = self.value(part.expression), text(part.format_spec or [])
            return label + str(self.interpreter.natively(template.format, value, spec))

        return text(node.parts)

    # Containers

    def _elements(self, elements: list[Node], evaluate: Callable[[Node], Any]) -> list[Any]:
        items: list[Any] = []
        for element in elements:
            starred = element.kind == "StarredElement"
            items += self.interpreter.iterate(self.value(element.value)) if starred else [evaluate(element.value)]
        return items

    def on_Tuple(self, node: Node) -> Any:
        def settled(items: list[Any]) -> Any:  # a Choice in a tuple makes a Choice of tuples
            at = next((at for at, item in enumerate(items) if isinstance(item, Choice)), None)
            if at is None:
                return tuple(items)
            return flow.each_option(self.trace, items[at], lambda one: settled([*items[:at], one, *items[at + 1 :]]))

        return settled(self._elements(node.elements, self.visit))

    def on_List(self, node: Node) -> Any:
        return self.trace.born(self._elements(node.elements, self.value))

    def on_Set(self, node: Node) -> Any:
        return self.trace.born(set(self._elements(node.elements, self.value)))

    def on_Dict(self, node: Node) -> Any:
        result: dict[Any, Any] = {}
        for item in node.elements:
            starred = item.kind == "StarredDictElement"
            result.update(self.value(item.value) if starred else {self.value(item.key): self.value(item.value)})
        return self.trace.born(result)

    def _comprehend(self, clause: Node, make: Callable[[], Any]) -> list[Any]:
        items: list[Any] = []

        def run(clause: Node | None, iterable: Any) -> None:
            if clause is None:
                items.append(make())
                return
            self.scope.variables.update(dict.fromkeys(clause.target.names, UNBOUND))
            for item in self.interpreter.iterate(iterable):
                self.assign(clause.target, item)
                if all(self.test(condition.test) for condition in clause.ifs):
                    run(clause.inner_for_in, clause.inner_for_in and self.value(clause.inner_for_in.iter))

        iterable, outer = self.value(clause.iter), self.scope
        self.scope = Scope(outer.environment, outer, Variables())
        try:
            run(clause, iterable)
        finally:
            self.scope = outer
        return items

    def on_ListComp(self, node: Node) -> Any:
        return self.trace.born(self._comprehend(node.for_in, lambda: self.value(node.elt)))

    def on_GeneratorExp(self, node: Node) -> Any:
        return self.trace.born(iter(self.on_ListComp(node)))

    def on_SetComp(self, node: Node) -> Any:
        return self.trace.born(set(self.on_ListComp(node)))

    def on_DictComp(self, node: Node) -> Any:
        pairs = self._comprehend(node.for_in, lambda: (self.value(node.key), self.value(node.value)))
        return self.trace.born(dict(pairs))

    # Operators

    def on_BinaryOperation(self, node: Node) -> Any:
        function = getattr(operator, f"__{BINARY[node.operator.kind]}__")
        return self.interpreter.natively(function, self.value(node.left), self.value(node.right))

    def on_UnaryOperation(self, node: Node) -> Any:
        if node.operator.kind == "Not":
            return negate(self.test(node.expression))
        return self.interpreter.natively(_UNARY[node.operator.kind], self.value(node.expression))

    def on_BooleanOperation(self, node: Node) -> Any:
        left = self.value(node.left)
        arms = (lambda: self.visit(node.right)), (lambda: left)
        return flow.branch(self.trace, self.truth(left), *arms[:: 1 if node.operator.kind == "And" else -1])

    def on_Comparison(self, node: Node) -> Any:
        def chain(left: Any, links: list[Node]) -> Any:
            right, compare = self.value(links[0].comparator), _COMPARISONS[links[0].operator.kind]
            by_identity = links[0].operator.kind in ("Is", "IsNot")
            result = compare(left, right) if by_identity else self.interpreter.natively(compare, left, right)
            if len(links) == 1:
                return result
            return flow.branch(self.trace, self.truth(result), lambda: chain(right, links[1:]), lambda: result)

        return chain(self.value(node.left), node.comparisons)

    def on_IfExp(self, node: Node) -> Any:
        arms = partial(self.visit, node.body), partial(self.visit, node.orelse)
        return flow.branch(self.trace, self.test(node.test), *arms)

    def on_NamedExpr(self, node: Node) -> Any:
        self.assign(node.target, value := self.value(node.value))
        return value

    # Access

    def on_Attribute(self, node: Node) -> Any:
        return self.interpreter.get_attribute(self.value(node.value), self.mangled(node.attr.value))

    def key(self, node: Node) -> Any:
        parts: list[Any] = []
        for part in (element.slice for element in node.slice):
            if part.kind == "Slice":
                parts.append(slice(self.value(part.lower), self.value(part.upper), self.value(part.step)))
            else:
                parts += self.interpreter.iterate(self.value(part.value)) if part.star else [self.value(part.value)]
        first = node.slice[0]
        return tuple(parts) if len(parts) != 1 or first.comma or getattr(first.slice, "star", None) else parts[0]

    def on_Subscript(self, node: Node) -> Any:
        return self.interpreter.get_item(self.value(node.value), self.key(node))

    def arguments(self, node: Node) -> tuple[list[Any], dict[str, Any]]:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        for arg in node.args:
            value = self.value(arg.value)
            if arg.keyword or arg.star == "**":
                kwargs = dict(**kwargs, **({arg.keyword.value: value} if arg.keyword else value))
            else:
                args += self.interpreter.iterate(value) if arg.star else [value]
        return args, kwargs

    def on_Call(self, node: Node) -> Any:
        function, (args, kwargs) = self.value(node.func), self.arguments(node)
        if function is super and not args:
            args = [self.scope.get("__class__"), self.first_argument]
        return self.interpreter.call(function, *args, **kwargs)

    def on_Lambda(self, node: Node) -> Any:
        return self.interpreter.closure(node, self)

    def assign(self, target: Node, value: Any) -> None:
        if target.kind == "Name":
            self.scope.set(target.value, value)
        elif isinstance(value, Choice):
            flow.each_option(self.trace, value, partial(self.assign, target))
        elif target.kind == "Attribute":
            self.interpreter.set_attribute(self.value(target.value), self.mangled(target.attr.value), value)
        elif target.kind == "Subscript":
            self.interpreter.change(operator.setitem, self.value(target.value), self.key(target), value)
        else:
            items, targets = list(self.interpreter.iterate(value)), target.elements
            star = next((at for at, element in enumerate(targets) if element.kind == "StarredElement"), None)
            if star is not None and len(items) >= len(targets) - 1:
                end = star + len(items) - len(targets) + 1
                items[star:end] = [self.trace.born(items[star:end])]
            if len(items) != len(targets):
                raise ValueError(f"cannot unpack {len(items)} values into {len(targets)}")
            for element, item in zip(targets, items, strict=True):
                self.assign(element.value, item)
