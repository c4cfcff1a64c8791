"""Sorts and top-k at the lengths, and with the values, at which the CPU's kernel changes its method."""

import numpy as np
import pytest

import sporec as ms
from sporec import ops

DTYPES = [ms.float32, ms.float64, ms.float16, ms.bfloat16, ms.int8, ms.int32, ms.int64, ms.uint32, ms.uint64, ms.bool_]


def awkward_rows(dtype, length):
    """Spread out, tied, sorted either way, constant, at the ends of the dtype, and alike in their leading bits."""
    random, own = np.random.default_rng(length), ms.Tensor(0, dtype).asnumpy().dtype
    if own.kind in "iu":
        low, high = np.iinfo(own).min, np.iinfo(own).max
        spread = random.integers(low, high, length, own, endpoint=True)
        ends = np.array([low, high, low + 1, high - 1, 0], own)
        close = random.integers(0, min(high, 1000), length, own)
    else:
        spread = (random.normal(size=length) * 10.0 ** random.integers(-3, 4, length)).astype(own)
        ends = np.array([np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, 1e-40, -1e-40]).astype(own)
        close = (1 + random.integers(0, 1000, length) * 2.0**-50).astype(own)
    close[length // 2] = ends[1]
    rising = spread[np.argsort(spread.astype(np.float64))]
    tied = random.integers(0, 3, length).astype(own)
    constants = (np.full(length, end) for end in ends[:2])
    return np.stack([spread, tied, rising, rising[::-1], *constants, random.choice(ends, length), close])


def stable_order(rows, descending):
    rows = rows.astype(np.float32) if rows.dtype.kind == "V" else rows
    if not descending:
        return np.argsort(rows, kind="stable")
    return rows.shape[-1] - 1 - np.argsort(rows[:, ::-1], kind="stable")[:, ::-1]


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_any_length_and_count(dtype):
    descending = DTYPES.index(dtype) % 2 == 0

    @ms.jit(input_signature=(ms.Tensor(shape=[None, None], dtype=dtype), ms.Tensor(shape=[None], dtype=ms.int8)))
    def first(rows, counted):
        return ops.topk(rows, counted.shape[0], largest=descending)[1]

    for length in (1, 7, 16, 63, 64, 65, 128, 129, 1000, 2049, 20_001):
        rows = awkward_rows(dtype, length)
        want = stable_order(rows, descending)
        for count in {0, 1, min(5, length), length // 4, length // 4 + 1, length}:
            got = first(ms.Tensor(rows), ms.Tensor(np.zeros(count, np.int8)))
            np.testing.assert_array_equal(got.asnumpy(), want[:, :count], err_msg=f"{count} of {length}")


@pytest.mark.parametrize("dtype", [ms.float32, ms.int64], ids=str)
@pytest.mark.parametrize(("length", "count"), [(8, 2), (100, 3), (125, 3), (128, 128), (129, 129), (5000, 300)])
def test_known_length_and_count(dtype, length, count):
    rows = awkward_rows(dtype, length)
    both = ms.jit(lambda x: [ops.topk(x, count, largest=largest)[1] for largest in (False, True)])
    for descending, got in enumerate(both(ms.Tensor(rows))):
        np.testing.assert_array_equal(got.asnumpy(), stable_order(rows, descending)[:, :count])
