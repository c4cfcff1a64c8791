"""Attention for a token or a few, which the CPU takes in one pass over the keys and the values."""

import numpy as np
import pytest
from attention_references import attention
from support import assert_compiles_like_eager, assert_same, sample, tensors

import sporec as ms
from sporec import ops

attend = ops.scaled_dot_product_attention


def kernel_names(compiled, args):
    return [kernel.name.split("_")[0] for kernel in compiled.compile(tuple(tensors(args)), {}).plan.kernels.values()]


@pytest.mark.parametrize(
    ("heads", "key_heads", "value_heads", "rows", "size", "value_size"),
    [(9, 3, 3, 1, 64, 64), (2, 2, 2, 3, 5, 100), (8, 1, 1, 1, 80, 3), (12, 2, 3, 2, 16, 16)],
)
def test_any_number_of_keys(heads, key_heads, value_heads, rows, size, value_size):
    shapes = (2, heads, rows, size), (2, key_heads, None, size), (2, value_heads, None, value_size)
    signature = [ms.Tensor(shape=shape, dtype=ms.float32) if None in shape else None for shape in shapes]
    compiled = ms.jit(lambda q, k, v: attend(q, k, v, scale=0.3, enable_gqa=True), signature)
    for keys in (0, 1, 17, 128, 129, 700):
        args = [sample([size or keys for size in shape], seed=seed) for seed, shape in enumerate(shapes)]
        assert_same(compiled(*tensors(args)), attention(*args, 0.3).astype("float32"))


@pytest.mark.cpu_only
def test_it_takes_two_launches():
    args = sample((1, 9, 1, 64)), sample((1, 3, 300, 64)), sample((1, 3, 300, 64))
    assert kernel_names(ms.jit(lambda q, k, v: attend(q, k, v, enable_gqa=True)), args) == ["attention", "join"]


SPELLINGS = {
    "bool": lambda q, k, v, kept, bias: attend(q, k, v, kept),
    "causal and added": lambda q, k, v, kept, bias: attend(q, k, v, bias, is_causal=True),
    "filled": lambda q, k, v, kept, bias: ops.softmax((q @ k.swapaxes(2, 3) / 3 + bias).masked_fill(~kept, -1e4)) @ v,
    "keys that lie transposed": lambda q, k, v, kept, bias: ops.softmax(q @ k.reshape(2, 2, 8, 300) - bias) @ v[0, 0],
}


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("name", SPELLINGS)
def test_masks_and_numbers_that_are_not_finite(name, dtype):
    query, key, value = (sample((2, 2, rows, 8), dtype, seed) for seed, rows in enumerate([3, 300, 300]))
    kept, bias = sample((3, 300), "bool"), sample((2, 1, 1, 300), dtype)
    kept[0, :256] = kept[1] = False  # whole pieces are hidden, and a whole row
    spoiled_key, spoiled_value = key.copy(), value.copy()
    spoiled_key[0, 0, 200, 1] = spoiled_value[1, 1, 5, 2] = np.nan
    calls = (query, key, value, kept, bias), (query, spoiled_key, spoiled_value, kept, bias)
    assert_compiles_like_eager(SPELLINGS[name], *calls)


def test_a_long_sum_does_not_drift():
    query, key = np.zeros((1, 1, 1, 4), "float32"), np.zeros((1, 1, 1 << 19, 4), "float32")
    got = ms.jit(lambda q, k: attend(q, k, k + 0.1))(*tensors([query, key]))
    np.testing.assert_allclose(got.asnumpy(), 0.1, rtol=5e-5)
