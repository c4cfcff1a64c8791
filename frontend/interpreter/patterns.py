"""`match`. Structure is known while compiling; values and guards may depend on tensors."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from sporec.frontend.host.values import known
from sporec.frontend.interpreter import builtin_calls, control_flow
from sporec.frontend.interpreter.handlers import Handlers
from sporec.frontend.interpreter.statements import statements_of
from sporec.frontend.source.syntax import Node

_MATCH_THEMSELVES = (bool, bytearray, bytes, dict, float, frozenset, int, list, set, str, tuple)


class Patterns(Handlers):
    def on_Match(self, node: Node) -> None:
        control_flow.each_option(self.trace, known(self.visit(node.subject)), partial(self._cases, node.cases))

    def _cases(self, cases: list[Node], subject: Any) -> None:
        if cases:
            run = partial(self.block, statements_of(cases[0].body))
            self.branch(self.selects(cases[0], subject), run, partial(self._cases, cases[1:], subject))

    def selects(self, case: Node, subject: Any) -> Any:
        with self.at(case.pattern):
            fits = self._fits(case.pattern, subject)
            if not case.guard:
                return fits
            guard = partial(self.with_options, case.guard.names, partial(self.test, case.guard))
            return control_flow.branch(self.trace, fits, guard, lambda: False)

    def _all_fit(self, pairs: Iterable[tuple[Node, Any]]) -> Any:
        fits: Any = True
        for pattern, value in pairs:
            if (one := self._fits(pattern, value)) is False:
                return False
            fits &= one
        return fits

    def _fits(self, pattern: Node, value: Any) -> Any:
        match pattern.kind:
            case "MatchValue":
                return self.truth(self.interpreter.natively(builtin_calls.equals, value, self.value(pattern.value)))
            case "MatchSingleton":
                return builtin_calls.identical(value, self.value(pattern.value))
            case "MatchAs" | "MatchStar":
                fits = self._fits(pattern.pattern, value) if getattr(pattern, "pattern", None) else True
                if pattern.name and fits is not False:
                    self.assign(pattern.name, value)
                return fits
            case "MatchOr":
                return self._any_fits([element.pattern for element in pattern.patterns], value)
            case "MatchMapping":
                return self._fits_mapping(pattern, value)
            case "MatchClass":
                return self._fits_class(pattern, value)
        return self._fits_sequence(pattern, value)

    def _any_fits(self, patterns: list[Node], value: Any) -> Any:
        fits = self._fits(patterns[0], value)
        rest = partial(self._any_fits, patterns[1:], value)
        return control_flow.branch(self.trace, fits, lambda: True, rest) if patterns[1:] else fits

    def _fits_sequence(self, pattern: Node, value: Any) -> Any:
        if isinstance(value, str | bytes | bytearray) or not isinstance(value, Sequence | builtin_calls.Indexed):
            return False
        parts = [part if part.kind == "MatchStar" else part.value for part in pattern.patterns]
        items = self.gathered(list(self.interpreter.iterate(value)), [part.kind == "MatchStar" for part in parts])
        return len(items) == len(parts) and self._all_fit(zip(parts, items, strict=True))

    def _fits_mapping(self, pattern: Node, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return False
        rest = self.interpreter.natively(dict, value)
        keys = [self.value(element.key) for element in pattern.elements]
        if not all(key in rest for key in keys):
            return False
        pairs = [(element.pattern, rest.pop(key)) for element, key in zip(pattern.elements, keys, strict=True)]
        fits = self._all_fit(pairs)
        if pattern.rest and fits is not False:
            self.assign(pattern.rest, rest)
        return fits

    def _fits_class(self, pattern: Node, value: Any) -> Any:
        cls, call = self.value(pattern.cls), self.interpreter.call
        if not call(isinstance, value, cls):
            return False
        positional, names = [element.value for element in pattern.patterns], call(getattr, cls, "__match_args__", ())
        pairs = [(positional.pop(0), value)] if positional and not names and issubclass(cls, _MATCH_THEMSELVES) else []
        if len(positional) > len(names):
            raise TypeError(f"{cls.__name__}() accepts {len(names)} positional sub-patterns ({len(positional)} given)")
        named = [*zip(positional, names, strict=False), *((each.pattern, each.key.value) for each in pattern.kwds)]
        if not all(call(hasattr, value, name) for _, name in named):
            return False
        return self._all_fit([*pairs, *((part, call(getattr, value, name)) for part, name in named)])
