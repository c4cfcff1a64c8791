"""Symbol: an open size of a declared input, with conditions on it."""

from __future__ import annotations

from sporec.checks import flag, whole
from sporec.typeinfer.shapes import Requirements
from sporec.typeinfer.sizes import Dim


class Symbol:
    """A size from `min` to `max` that leaves `remainder` when divided by `divisor`. A `max` below `min` is no limit.

    With `unique`, all sizes that are declared with this one object are equal. Compiled code checks these at each call.
    """

    def __init__(self, max: int = 0, min: int = 1, divisor: int = 1, remainder: int = 0, unique: bool = False) -> None:
        self.max, self.min, self.unique = whole("max", max, -1), whole("min", min), flag("unique", unique)
        self.divisor, self.remainder = whole("divisor", divisor), whole("remainder", remainder, 0)
        if remainder >= divisor:
            raise ValueError(f"remainder must be below the divisor {divisor}, got {remainder}")

    def require(self, checks: Requirements, size: Dim, first: Dim) -> None:
        """`first` is the first size that was declared with this object."""
        complaint = f"a size was declared as {self}, got {{}}"
        checks.at_least(size, self.min, complaint, size)
        if self.max >= self.min:
            checks.at_least(self.max, size, complaint, size)
        checks.equal(size % self.divisor, self.remainder, complaint, size)
        if self.unique:
            checks.equal(size, first, complaint + " and {}", first, size)

    def __repr__(self) -> str:
        return f"Symbol({', '.join(f'{name}={value}' for name, value in vars(self).items())})"
