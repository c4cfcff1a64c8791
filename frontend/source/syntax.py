"""libcst's tree, converted once into plain data that is quick to walk and can be cached without libcst."""

from __future__ import annotations

import dataclasses
import json
import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sporec.runtime import cache

# Layout and punctuation, and what has no effect when a function runs.
_DROPPED = frozenset(
    "annotation returns type_parameters lpar rpar lbrace rbrace lbracket rbracket semicolon colon dot"
    " first_colon second_colon header footer indent leading_lines lines_after_decorators"
    " trailing_whitespace".split()
)
_BINDING = ("Name", "Tuple", "List")
_BINDING_FIELDS = dict.fromkeys(["FunctionDef", "AsName", "MatchAs", "MatchStar"], "name") | {"MatchMapping": "rest"}
_FUNCTIONS = ("FunctionDef", "Lambda", "ClassDef")
SCOPES = (*_FUNCTIONS, "ListComp", "SetComp", "DictComp", "GeneratorExp")


class Node:
    """`kind` is the name of libcst's class, and the other attributes are its fields."""

    kind: str
    span: tuple[int, int, int, int]  # the first line and column, and the last

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        values = (item for value in fields.values() for item in (value if isinstance(value, list) else [value]))
        self.children = [value for value in values if isinstance(value, Node)]

    def walk(self, skip: tuple[str, ...] = ()) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from [child] if child.kind in skip else child.walk(skip)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The variables that this expression, or simple statement, may read."""
        if self.kind == "Name":
            return (self.value,)
        parts = [self.value] if self.kind in ("Attribute", "Arg") else self.children
        if self.kind == "Assign":
            parts = [self.value, *(each.target for each in self.targets if each.target.kind != "Name")]
        return tuple(dict.fromkeys(name for part in parts for name in part.names))

    @cached_property
    def assigned(self) -> frozenset[str]:
        """The local variables of the function whose body this is."""
        found = [name for node in self.walk(SCOPES) for name in node._bound()]
        inner = self.walk(_FUNCTIONS)  # `:=` in a comprehension binds outside it
        found += (node.target.value for node in inner if node.kind == "NamedExpr")
        return frozenset(found) - self.declared("Global") - self.declared("Nonlocal")

    def _bound(self) -> list[str]:
        if self.kind == "ImportAlias":
            return [] if self.asname else [self.name.names[0]]
        target = getattr(self, _BINDING_FIELDS.get(self.kind, "target"), None)
        parts = target.walk(("Attribute", "Subscript")) if target and target.kind in _BINDING else ()
        return [part.value for part in parts if part.kind == "Name"]

    @cached_property
    def yields(self) -> bool:
        return self.kind not in _FUNCTIONS and any(node.kind == "Yield" for node in self.walk(_FUNCTIONS))

    @cached_property
    def tail_calls(self) -> frozenset[Node]:
        """The calls whose result this function returns, with nothing left to do."""
        returns = (node.value for node in self.body.walk((*SCOPES, "Try", "With")) if node.kind == "Return")
        found = [self.body] if self.kind == "Lambda" else [] if self.body.yields else list(filter(None, returns))
        for node in found:  # the list grows
            found += (node.body, node.orelse) if node.kind == "IfExp" else ()
        return frozenset(node for node in found if node.kind == "Call")

    @cached_property
    def _declarations(self) -> list[Node]:
        return [node for node in self.walk(SCOPES) if node.kind in ("Global", "Nonlocal")]

    def declared(self, kind: str) -> frozenset[str]:
        return frozenset(name for node in self._declarations if node.kind == kind for name in node.names)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def _convert(text: str) -> bytes:
    import libcst
    from libcst.metadata import MetadataWrapper, PositionProvider

    try:
        wrapper = MetadataWrapper(libcst.parse_module(text), unsafe_skip_copy=True)
    except libcst.ParserSyntaxError as error:
        raise SyntaxError(error.message) from None
    positions = wrapper.resolve(PositionProvider)

    def plain(value: Any) -> Any:
        if isinstance(value, tuple | list):
            return [plain(item) for item in value]
        if not isinstance(value, libcst.CSTNode):
            return value if isinstance(value, str) else None
        start, end = positions[value].start, positions[value].end
        fields = {"kind": type(value).__name__, "span": [start.line, start.column, end.line, end.column]}
        for field in dataclasses.fields(value):
            if field.name not in _DROPPED and "whitespace" not in field.name:
                fields["items" if field.name == "names" else field.name] = plain(getattr(value, field.name))
        if isinstance(value, libcst.Name):
            fields["value"] = unicodedata.normalize("NFKC", value.value)  # as Python does
        return fields

    return json.dumps(plain(wrapper.module)).encode()


@lru_cache(maxsize=256)
def parse(text: str) -> Node:
    converter = cache.digest_of_files([Path(__file__)]), cache.version_of("libcst")
    tree: Node = json.loads(cache.fetch("tree", [*converter, text], lambda: _convert(text)), object_hook=Node)
    return tree
