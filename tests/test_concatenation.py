"""Concatenations that keep their parts' order in memory, and those that grow in place."""

import numpy as np
import pytest
from support import assert_compiles_like_eager, open_sizes, sample

import sporec as ms
from sporec import ops


def nested(x):
    for _ in range(3):
        x = ops.cat([x, ops.relu(x[:, -2:] - x[:, :2])], 1)
    return x


def listed(x):
    features = [x]
    for _ in range(3):
        features.append(ops.cat(features, 1).sum(1, keepdims=True))
    return ops.cat(features, 1)


def forked(x):
    start = ops.cat([x, x + 1], 1)
    return ops.cat([start, x * 2], 1), ops.cat([start, x * 3], 1), ops.cat([x, x + 1, -x], 1), start


def written(x):
    first = ops.cat([x, x + 1], 1)
    second = ops.cat([first, x * 2], 1)
    first[0] = 7
    third = ops.cat([second, first], 1)
    third[:, 0] = 5
    return first + 1, second + 1, third + 1


def around_a_loop(x):
    first = total = ops.cat([x, x + 1], 1)
    while total.abs().sum() < 1e4:
        total = ops.cat([ops.cat([total, x], 1), first], 1)[:, : first.shape[1]] * 2 + first.abs()
    return ops.cat([first, total], 1)


@pytest.mark.parametrize("channels_last", [False, True])
@pytest.mark.parametrize("function", [nested, listed, forked, written, around_a_loop])
def test_growth(function, channels_last):
    def program(x):
        return function(x.transpose(0, 2, 1) + 1 if channels_last else x)

    x = sample((3, 4, 5))
    assert_compiles_like_eager(program, (x,))
    assert_compiles_like_eager(program, (x,), signature=open_sizes([x]))


def test_a_dense_block_copies_no_features():
    weights = [ms.Parameter(sample((16, 16 * layer, 1, 1)) / 8) for layer in range(1, 7)]

    def block(x, depth):
        x = ops.conv2d(x, weights[0])
        for weight in weights[:depth]:
            x = ops.cat([x, ops.conv2d(ops.relu(x), weight)], 1)
        return x.sum()

    def copies(depth):
        kernels = ms.profile(lambda x: block(x, depth), ms.Tensor(x)).kernels
        return sum(kernel.bytes for kernel in kernels if kernel.name.startswith("copy"))

    x = sample((1, 16, 6, 6)).astype(np.float32)
    assert_compiles_like_eager(lambda x: block(x, 6), (x,))
    assert copies(6) == copies(2)
