"""Division by a number that is passed at run time, as a multiplication and a shift (Granlund and Montgomery)."""

from __future__ import annotations

NUMERATOR_BITS = 56  # no loop runs long enough to count further
SHIFT_BITS = 6


def reciprocal(divisor: int) -> int:
    """What the intrinsic `quotient` takes in place of a positive divisor: the multiplier, and below it the shift."""
    divisor = min(divisor, 1 << NUMERATOR_BITS)
    shift = (divisor - 1).bit_length()
    multiplier = -(-(1 << (NUMERATOR_BITS + shift)) // divisor)
    return multiplier << SHIFT_BITS | shift
