"""Programs for the tests of bundles and of the compile command."""

import numpy as np

import mindspore as ms
from mindspore import nn, ops


class Net(nn.Cell):
    def __init__(self):
        super().__init__()
        rng = np.random.default_rng(0)
        self.conv = nn.Conv2d(2, 4, 3, weight_init=ms.Tensor(rng.standard_normal((4, 2, 3, 3)), ms.float32))
        self.dense = nn.Dense(4, 3, ms.Tensor(rng.standard_normal((3, 4)), ms.float32), "ones")

    def construct(self, x):
        return ops.softmax(self.dense(ops.relu(self.conv(x)).mean((2, 3))))


class Counter(nn.Cell):
    def __init__(self):
        super().__init__()
        self.total = ms.Parameter(ms.Tensor([0.0, 0.0]), "total")

    def construct(self, x):
        self.total += x
        return self.total * 1


def halve(x, limit):
    rounds = 0
    while x.sum() > limit:
        x = x / 2 if x[0] > 1 else x - 1
        rounds += 1
    return {"x": x, "rounds": rounds, "more": (x[:1], None, 'it\'s "text"')}


def pick(table, index):
    return table[index]


def clear(x):
    x[0] = 0
    return x.sum()


def noisy(x):
    print(x)
    return x


instance = Net()


def factory():
    return Net()
