"""Symbol: an open size of a declared input, with conditions on it."""

from __future__ import annotations

from sporec._core.checks import check_bool, check_int
from sporec.typeinfer.shapes import Requirements
from sporec.typeinfer.sizes import Dim


class Symbol:
    """A size from `min` to `max` that leaves `remainder` when divided by `divisor`. A `max` below `min` is no limit.

    With `unique`, all sizes that are declared with this one object are equal. Compiled code checks these at each call.
    """

    def __init__(self, max: int = 0, min: int = 1, divisor: int = 1, remainder: int = 0, unique: bool = False) -> None:
        self.max, self.min, self.unique = check_int("max", max, -1), check_int("min", min), check_bool("unique", unique)
        self.divisor, self.remainder = check_int("divisor", divisor), check_int("remainder", remainder, 0)
        if remainder >= divisor:
            raise ValueError(f"remainder must be below the divisor {divisor}, got {remainder}")

    def require(self, checks: Requirements, size: Dim, first: Dim) -> None:
        """`first` is the first size that was declared with this object."""
        error_template = f"a size was declared as {self}, got {{}}"
        checks.at_least(size, self.min, error_template, size)
        if self.max >= self.min:
            checks.at_least(self.max, size, error_template, size)
        checks.equal(size % self.divisor, self.remainder, error_template, size)
        if self.unique:
            checks.equal(size, first, error_template + " and {}", first, size)

    def __repr__(self) -> str:
        return f"Symbol({', '.join(f'{name}={value}' for name, value in vars(self).items())})"
