"""The checksum that MindSpore puts in a safetensors file."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from typing import Any

# CRC-32 holds a polynomial with its lowest power in the highest bit.
_POLYNOMIAL = 0xEDB88320
_X_TO_THE_8 = 1 << 23
_ALL_BITS = 0xFFFFFFFF


def checksum(tensors: Mapping[str, Mapping[str, Any]]) -> int:
    """CRC-32 of each name and its data, in the order of the names. `tensors` is as safetensors deserialises them."""
    crc = 0
    for name, tensor in sorted(tensors.items()):
        crc = zlib.crc32(name.encode(), crc)
        count = _count(tensor)
        crc = zlib.crc32(tensor["data"], crc) if count is None else after_zeros(crc, count)
    return crc


def _count(tensor: Mapping[str, Any]) -> int | None:
    """MindSpore sums an integer scalar n as n zero bytes. It cannot save a negative one, so that counts as data."""
    kind = tensor["dtype"][0]
    if tensor["shape"] or kind not in "IU":
        return None
    value = int.from_bytes(tensor["data"], "little", signed=kind == "I")
    return value if value >= 0 else None


def after_zeros(crc: int, count: int) -> int:
    """`zlib.crc32(bytes(count), crc)`, for counts as large as a seed: each zero byte multiplies the state by x^8."""
    state = crc ^ _ALL_BITS
    power = _X_TO_THE_8
    while count:
        if count & 1:
            state = _multiply(state, power)
        power = _multiply(power, power)
        count >>= 1
    return state ^ _ALL_BITS


def _multiply(left: int, right: int) -> int:
    product = 0
    for bit in reversed(range(32)):
        if left >> bit & 1:
            product ^= right
        right = right >> 1 ^ _POLYNOMIAL if right & 1 else right >> 1
    return product
