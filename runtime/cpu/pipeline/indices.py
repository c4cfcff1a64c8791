"""Loops over ranges, and the division of indices. Numba's own take several blocks each, which LLVM then has to undo."""

from __future__ import annotations

from typing import Any

from llvmlite import ir

from sporec.runtime.extending import reused

WORD = ir.IntType(64)
ZERO, ONE, SIGN_BIT = WORD(0), WORD(1), WORD(63)


def _known(value: Any) -> int | None:
    return value.constant if isinstance(value, ir.Constant) else None


class RangeLoop:
    """`for _ in range(*bounds)`. With a step of 0 it has no rounds."""

    def __init__(self, *bounds: Any) -> None:
        self.start, self.stop, self.step = (ZERO, *bounds, ONE) if len(bounds) == 1 else (*bounds, ONE)[:3]

    def enter(self, builder: Any) -> RangeLoop:
        with builder.goto_entry_block():
            self.counter = builder.alloca(WORD)
        builder.store(self.start, self.counter)
        return self

    def advance(self, builder: Any) -> tuple[Any, Any]:
        """The next index, and whether it is within the range."""
        index = builder.load(self.counter)
        builder.store(builder.add(index, self.step, flags=["nsw"]), self.counter)
        if step := _known(self.step):
            return index, builder.icmp_signed("<" if step > 0 else ">", index, self.stop)
        upwards, downwards = (
            builder.and_(builder.icmp_signed(sign, ZERO, self.step), builder.icmp_signed(sign, index, self.stop))
            for sign in "<>"
        )
        return index, builder.or_(upwards, downwards)


def floor_divide(context: Any, builder: Any, x: Any, y: Any) -> Any:
    divisor = _known(y) or 0
    if divisor <= 0:
        return reused(context, builder, _floor_divide, x, y)
    if divisor.bit_count() == 1:
        return builder.ashr(x, WORD(divisor.bit_length() - 1))
    sign = builder.ashr(x, SIGN_BIT)  # for a negative x, the quotient is ~(~x // y)
    return builder.xor(builder.udiv(builder.xor(x, sign), y), sign)


def remainder(context: Any, builder: Any, x: Any, y: Any) -> Any:
    divisor = _known(y) or 0
    if divisor <= 0:
        return reused(context, builder, _remainder, x, y)
    if divisor.bit_count() == 1:
        return builder.and_(x, WORD(divisor - 1))
    return builder.sub(x, builder.mul(floor_divide(context, builder, x, y), y))


def _truncated(builder: Any, x: Any, y: Any) -> tuple[Any, Any, Any, Any]:
    """The processor's quotient and remainder; whether that quotient is above the floor; whether `y` could trap."""
    traps = builder.icmp_unsigned("<=", builder.add(y, ONE), ONE)  # 0 or -1
    divisor = builder.select(traps, ONE, y)
    quotient, rest = builder.sdiv(x, divisor), builder.srem(x, divisor)
    signs_differ = builder.icmp_signed("<", builder.xor(rest, y), ZERO)
    return quotient, rest, builder.and_(builder.icmp_signed("!=", rest, ZERO), signs_differ), traps


def _floor_divide(context: Any, builder: Any, x: Any, y: Any) -> Any:
    quotient, _, is_above, traps = _truncated(builder, x, y)
    return builder.select(traps, builder.mul(x, y), builder.sub(quotient, builder.zext(is_above, WORD)))


def _remainder(context: Any, builder: Any, x: Any, y: Any) -> Any:
    _, rest, is_above, _ = _truncated(builder, x, y)
    return builder.add(rest, builder.select(is_above, y, ZERO))
