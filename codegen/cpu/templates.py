"""A kernel's source with holes where another kernel may differ from it. Templates of one `form` can be merged."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from sporec.codegen.schedule.loops import Buffer
from sporec.typeinfer.sizes import Dim

# These marks cannot be printed, so none is in a comment, which is all that quotes the user's text.
HOLE = "\0"
_NUMBERED_HOLE = re.compile(r"\0(\d+)\0")


def variant_mark(nesting: int) -> str:
    """Ends the names that are local to a variant, until merging gives them a suffix."""
    return chr(nesting)


class Argument(NamedTuple):
    """What the plan passes in any case: the address of a buffer's element, or a size that is known at run time."""

    buffer: Buffer | None
    dim: Dim


class Integer(NamedTuple):
    value: int


class Float(NamedTuple):
    text: str


class Division(NamedTuple):
    numerator: str  # never negative
    divisor: int


class Sum(NamedTuple):
    """Terms times their factors. The term "" is 1, and a kernel that lacks a term has it with the factor 0."""

    factors: dict[str, int]
    required: tuple[str, ...]  # the terms that a kernel of the same form must have too


@dataclass
class Quotients:
    """Lines that divide a loop's variable. A kernel that has fewer ignores the rest."""

    numerator: str
    prefix: str
    is_padded: bool  # whether there is time to compute some in vain
    divisors: list[int] = field(default_factory=list)

    def name(self, divisor: int) -> str:
        if divisor == 1:
            return self.numerator
        if divisor not in self.divisors:
            self.divisors.append(divisor)
        return f"{self.prefix}_{self.divisors.index(divisor)}"


class Variant(NamedTuple):
    """Lines that may differ altogether. A merged kernel holds each form of them, and an argument chooses."""

    template: Template
    mark: str


Hole: TypeAlias = Argument | Integer | Float | Division | Sum | Quotients | Variant


def placeholder(position: int) -> str:
    return f"{HOLE}{position}{HOLE}"


def grouped(text: str) -> str:
    return f"({text})" if " " in text else text


def _form_of(hole: Hole) -> str:
    if isinstance(hole, Sum):
        return f"Sum{hole.required}"
    if isinstance(hole, Division):
        return f"Division({hole.numerator})"
    if isinstance(hole, Quotients):
        return f"Quotients({hole.numerator}, {hole.prefix}, {hole.is_padded or len(hole.divisors)})"
    return type(hole).__name__


class Template:
    def __init__(self, lines: Sequence[str], holes: Sequence[Hole], checks: int = 0) -> None:
        """Each `placeholder` in `lines` gives a position in `holes`. A kernel has one number of `checks`."""
        self.checks = checks
        pieces = _NUMBERED_HOLE.split("\n".join(lines))
        self.text = HOLE.join(pieces[::2])
        self.holes = [holes[int(position)] for position in pieces[1::2]]

    @cached_property
    def form(self) -> tuple[str, ...]:
        return re.sub(r"(?m)^ *#.*\n", "", self.text), str(self.checks), *map(_form_of, self.holes)

    @property
    def variants(self) -> list[Template]:
        return [hole.template for hole in self.holes if isinstance(hole, Variant)]
