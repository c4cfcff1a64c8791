"""Integer arithmetic over unknowns, for sizes known only at run time and for the indices of loops.

A `Dim` is an `int`, or a polynomial over atoms. An atom is a symbol or a function. Polynomials are kept
in a normal form, so equal forms mean equal values. `a % b` is stored as `a - b * (a // b)`, which lets the two halves
of a reshape cancel without a rule of their own.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal, TypeAlias

Dim: TypeAlias = "int | Expr"
Monomial: TypeAlias = "tuple[Atom, ...]"
Kind = Literal["symbol", "floordiv", "relu", "nonzero", "broadcast", "sealed"]
MOST_CASE_SPLITS = 5  # in one proof; each doubles its time
_serials = itertools.count()


class Atom:
    """A factor of a polynomial. A symbol lies in `range(extent)`, or is any size, or with `signed` any integer."""

    __slots__ = ("_hash", "args", "extent", "key", "kind", "name", "signed", "symbols")

    def __init__(
        self, kind: Kind, args: tuple[Dim, ...] = (), name: str = "", extent: Dim | None = None, signed: bool = False
    ) -> None:
        self.kind, self.args, self.name, self.extent, self.signed = kind, args, name, extent, signed
        self.key: tuple[Any, ...] = (0, next(_serials)) if kind == "symbol" else (1, kind, *map(_sort_key, args))
        self._hash = hash(self.key)
        self.symbols: frozenset[Atom] = frozenset([self]) if kind == "symbol" else symbols_in(*args)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Atom) and self.key == other.key)

    def __hash__(self) -> int:
        return self._hash

    @property
    def dim(self) -> Expr:
        return Expr((((self,), 1),))


class Expr:
    """A polynomial that is not a constant, with its leading term first."""

    __slots__ = ("_hash", "symbols", "terms")

    def __init__(self, terms: tuple[tuple[Monomial, int], ...]) -> None:
        self.terms = terms
        self._hash = hash(terms)
        self.symbols: frozenset[Atom] = frozenset().union(*(atom.symbols for m, _ in terms for atom in m))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr) and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    def __add__(self, other: Dim) -> Dim:
        return self if other == 0 else from_terms([*self.terms, *terms_of(other)])

    def __mul__(self, other: Dim) -> Dim:
        if other == 1:
            return self
        pairs = itertools.product(self.terms, terms_of(other))
        return from_terms([(tuple(sorted(m + n, key=_atom_key)), a * b) for (m, a), (n, b) in pairs])

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Dim:
        return self * -1

    def __sub__(self, other: Dim) -> Dim:
        return self + -other

    def __rsub__(self, other: Dim) -> Dim:
        return -self + other

    def __floordiv__(self, other: Dim) -> Dim:
        return floordiv(self, other)

    def __rfloordiv__(self, other: Dim) -> Dim:
        return floordiv(other, self)

    def __mod__(self, other: Dim) -> Dim:
        return self - other * floordiv(self, other)

    def __rmod__(self, other: Dim) -> Dim:
        return other - self * floordiv(other, self)

    def __repr__(self) -> str:
        return show(self, lambda atom: atom.name or None)


def symbol(name: str, extent: Dim | None = None, signed: bool = False) -> Atom:
    return Atom("symbol", name=name, extent=extent, signed=signed)


def terms_of(dim: Dim) -> tuple[tuple[Monomial, int], ...]:
    return dim.terms if isinstance(dim, Expr) else (((), dim),) if dim else ()


def symbols_in(*dims: Dim) -> frozenset[Atom]:
    return frozenset().union(*(dim.symbols for dim in dims if isinstance(dim, Expr)))


def atoms_in(dim: Dim) -> Iterator[Atom]:
    """Every atom, also those inside functions."""
    for monomial, _ in terms_of(dim):
        for atom in monomial:
            yield atom
            for arg in atom.args:
                yield from atoms_in(arg)


def is_static(*things: Any) -> bool:
    """Whether there is no symbolic size among these, also within tuples."""
    return all(is_static(*thing) if isinstance(thing, tuple) else not isinstance(thing, Expr) for thing in things)


def product(dims: Any) -> Dim:
    result: Dim = math.prod(dims)
    return result


def _atom_key(atom: Atom) -> tuple[Any, ...]:
    return atom.key


def _monomial_key(monomial: Monomial) -> tuple[Any, ...]:
    return len(monomial), tuple(atom.key for atom in reversed(monomial))


def _sort_key(dim: Dim) -> tuple[Any, ...]:
    return tuple((_monomial_key(monomial), factor) for monomial, factor in terms_of(dim))


def from_terms(terms: list[tuple[Monomial, int]]) -> Dim:
    sums: dict[Monomial, int] = {}
    for monomial, factor in terms:
        sums[monomial] = sums.get(monomial, 0) + factor
    kept = [term for term in sums.items() if term[1]]
    if all(not monomial for monomial, _ in kept):
        return sums.get((), 0)
    return Expr(tuple(sorted(kept, key=lambda term: _monomial_key(term[0]), reverse=True)))


def _without(monomial: Monomial, factors: Monomial) -> Monomial | None:
    rest = list(monomial)
    for atom in factors:
        if atom not in rest:
            return None
        rest.remove(atom)
    return tuple(rest)


def divide(dim: Dim, divisor: Dim) -> tuple[Dim, Dim]:
    """Polynomial division: `dim == quotient * divisor + remainder`, whatever values the symbols have."""
    (lead, lead_factor), quotient = terms_of(divisor)[0], []
    while True:
        for monomial, factor in terms_of(dim):
            rest = _without(monomial, lead)
            if rest is not None and factor // lead_factor and (factor % lead_factor == 0 or not monomial):
                quotient.append((rest, factor // lead_factor))
                dim -= from_terms(quotient[-1:]) * divisor
                break
        else:
            return from_terms(quotient), dim


def exact_quotient(dim: Dim, divisor: Dim) -> Dim | None:
    if divisor == 0:
        return None
    quotient, remainder = divide(dim, divisor)
    return quotient if remainder == 0 else None


def coefficient(dim: Dim, atom: Atom) -> Dim | None:
    """How much `dim` grows when `atom` grows by one, or None if that is not the same everywhere."""
    slope, rest = divide(dim, atom.dim)
    return None if atom in atoms_in(slope) or atom in atoms_in(rest) else slope


@lru_cache(maxsize=1 << 14)
def floordiv(dim: Dim, divisor: Dim) -> Dim:
    """`dim // divisor`, for a divisor that is positive wherever the result is used."""
    if divisor == 0:
        return 0
    if isinstance(dim, int) and isinstance(divisor, int):
        return dim // divisor
    quotient, rest = divide(dim, divisor)
    if rest == 0 or _in_range(rest, divisor):
        return quotient
    for monomial, factor in terms_of(rest):
        if factor == 1 and len(monomial) == 1 and monomial[0].kind == "floordiv":
            inner, step = monomial[0].args
            return quotient + floordiv(inner + (rest - monomial[0].dim) * step, step * divisor)
    for atom in sorted(symbols_in(rest), key=_atom_key):  # (g * a + b) // (g * k) is a // k when 0 <= b < g
        step_size = coefficient(rest, atom)
        if step_size is not None and step_size != 1 and is_nonnegative(step_size):
            steps = exact_quotient(divisor, step_size)
            if steps is not None:
                high, low = divide(rest, step_size)
                if _in_range(low, step_size):
                    return quotient + floordiv(high, steps)
    return quotient + Atom("floordiv", (rest, divisor)).dim


def ceildiv(dim: Dim, divisor: Dim) -> Dim:
    return floordiv(dim + divisor - 1, divisor)


def relu(dim: Dim) -> Dim:
    """`max(dim, 0)`."""
    if is_nonnegative(dim):
        return dim
    if is_nonnegative(-dim):
        return 0
    return Atom("relu", (dim,)).dim if terms_of(dim)[0][1] > 0 else dim + Atom("relu", (-dim,)).dim


def maximum(a: Dim, b: Dim) -> Dim:
    return b + relu(a - b)


def minimum(a: Dim, b: Dim) -> Dim:
    return a - relu(a - b)


def nonzero(dim: Dim) -> Dim:
    """1 where `dim != 0`, else 0."""
    if dim == 0:
        return 0
    if is_nonnegative(dim - 1) or is_nonnegative(-dim - 1):
        return 1
    return Atom("nonzero", (dim if terms_of(dim)[0][1] > 0 else -dim,)).dim


def is_negative(dim: Dim) -> Dim:
    """1 where `dim < 0`, else 0."""
    return 1 if is_nonnegative(-dim - 1) else nonzero(relu(-dim))


def broadcast(*dims: Dim) -> Dim:
    """The one of `dims` that is not 1. The caller checks that they agree."""
    members: set[Dim] = set()
    for dim in dims:
        first = next(atoms_in(dim), None)
        members.update(first.args if first and first.kind == "broadcast" and first.dim == dim else [dim])
    members.discard(1)
    known = [dim for dim in members if isinstance(dim, int)]
    if known or len(members) < 2:
        return max(known) if known else next(iter(members), 1)
    return Atom("broadcast", tuple(sorted(members, key=_sort_key))).dim


def seal(size: Dim) -> Dim:
    """A size as one product, with any sum in it closed off. Products of sums would grow without end when expanded."""
    if isinstance(size, int) or (
        all(not atom.args and not atom.signed for atom in size.terms[0][0]) and len(size.terms) == 1
    ):
        return size
    factor: Dim = math.gcd(*(factor for _, factor in size.terms))
    for atom in size.terms[0][0]:
        if not atom.args and not atom.signed and exact_quotient(size, factor * atom.dim) is not None:
            factor *= atom.dim
    return factor * Atom("sealed", (divide(size, factor)[0],)).dim


def _in_range(dim: Dim, extent: Dim) -> bool:
    return is_nonnegative(dim) and is_nonnegative(extent - 1 - dim)


@lru_cache(maxsize=1 << 14)
def is_nonnegative(dim: Dim) -> bool:
    """True if `dim >= 0` is proved, by moving one atom at a time to its worst bound. False means not known."""
    if isinstance(dim, int):
        return dim >= 0
    atoms = {atom for monomial, _ in dim.terms for atom in monomial}
    splits = {inner for atom in atoms if atom.kind != "sealed" for inner in atoms_in(atom.dim) if inner.kind == "relu"}
    if len(splits) > MOST_CASE_SPLITS:
        return False
    # An index goes before the sizes that bound it.
    atom = max(atoms, key=lambda atom: (any(s.extent is not None for s in atom.symbols), atom.key))
    slope, rest = divide(dim, atom.dim)
    if is_nonnegative(slope):
        return any(is_nonnegative(slope * low + rest) for low in _lower_bounds(atom))
    if is_nonnegative(-slope):
        highs = _upper_bounds(atom)
        return bool(highs) and all(is_nonnegative(slope * high + rest) for high in highs)
    return False


def _lower_bounds(atom: Atom) -> list[Dim]:
    """Values that `atom` is at least."""
    if atom.signed or (atom.kind == "floordiv" and not is_nonnegative(atom.args[0])):
        return []
    return [0, atom.args[0]] if atom.kind == "relu" else [0]


def _upper_bounds(atom: Atom) -> list[Dim]:
    """Values, of which `atom` is at most the largest. Empty if there is no bound."""
    match atom.kind:
        case "symbol":
            return [] if atom.extent is None else [atom.extent - 1]
        case "floordiv":
            dim, divisor = atom.args
            for index in symbols_in(dim):
                if index.extent is not None and dim == index.dim and (steps := exact_quotient(index.extent, divisor)):
                    return [steps - 1]
            return [dim] if is_nonnegative(dim) else []
        case "relu":
            return [0, atom.args[0]]
        case "nonzero":
            return [1]
    return list(atom.args) if atom.kind == "broadcast" else []


FUNCTIONS: dict[str, Callable[..., Dim]] = {
    "floordiv": floordiv,
    "relu": relu,
    "nonzero": nonzero,
    "broadcast": broadcast,
    "sealed": seal,
}


def substitute(dim: Dim, values: Mapping[Atom, Dim]) -> Dim:
    """`dim` with symbols replaced, simplified afresh."""
    if isinstance(dim, int) or dim.symbols.isdisjoint(values):
        return dim

    def replaced(atom: Atom) -> Dim:
        if atom.symbols.isdisjoint(values):
            return atom.dim
        return values[atom] if not atom.args else FUNCTIONS[atom.kind](*(substitute(a, values) for a in atom.args))

    return from_terms([term for m, factor in dim.terms for term in terms_of(product(map(replaced, m)) * factor)])


def expand_broadcast(atom: Atom) -> Dim:
    """A `broadcast` atom in terms of the other functions."""
    result = atom.args[0]
    for arg in atom.args[1:]:
        result += nonzero(arg - 1) * (arg - result)
    return result


def show(dim: Dim, name_of: Callable[[Atom], str | None]) -> str:
    """`dim` as a Python expression. `name_of` names every symbol, and may name other atoms."""

    def grouped(part: Dim) -> str:
        text = show(part, name_of)
        return text if text.isidentifier() or text.isdigit() else f"({text})"

    def factor_text(atom: Atom) -> str:
        if (name := name_of(atom)) is not None:
            return name
        if atom.kind == "floordiv":
            return f"({grouped(atom.args[0])} // {grouped(atom.args[1])})"
        if atom.kind == "nonzero":
            return f"({show(atom.args[0], name_of)} != 0)"
        args = ", ".join(show(arg, name_of) for arg in atom.args)
        return {"relu": f"max({args}, 0)", "sealed": f"({args})"}.get(atom.kind, f"broadcast({args})")

    parts = []
    for monomial, factor in terms_of(dim):
        factors = [*map(factor_text, monomial), *([str(abs(factor))] if abs(factor) != 1 or not monomial else [])]
        parts.append((factor < 0, not monomial, factors))
    # Symbols are ordered by age, so they are sorted by name: the same arithmetic always prints the same.
    text = " ".join(f"{'-' if minus else '+'} {' * '.join(factors)}" for minus, _, factors in sorted(parts))
    return "-" + text[2:] if text.startswith("-") else text[2:] or "0"


def as_python(dim: Dim, name_of: Callable[[Atom], str]) -> str:
    """`dim` as an expression that has a value for all values of its symbols."""

    def spelled(atom: Atom) -> str | None:
        if atom.kind == "broadcast":
            return f"({as_python(expand_broadcast(atom), name_of)})"
        if atom.kind == "floordiv" and not isinstance(atom.args[1], int):
            return f"(({as_python(atom.args[0], name_of)}) // max({as_python(atom.args[1], name_of)}, 1))"
        return None if atom.args else name_of(atom)

    return show(dim, spelled)


def likely(dim: Dim) -> int:
    """A guess at a size, for choices that affect speed only."""
    guess = substitute(dim, dict.fromkeys(symbols_in(dim), 512))
    assert isinstance(guess, int)
    # n - m need not be 0, nor n - 2 * m negative, and callers divide by a guess.
    return guess if isinstance(dim, int) else abs(guess) or 1
