"""The workloads as MindSpore code, which sporec and MindSpore both run in graph mode."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

from cells import with_random_weights
from models import BATCHES, MODELS, MOMENTUM, TRAINING, Training
from workloads import Arrays

import mindspore as ms
from mindspore import nn, ops


class Reshape(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.reshape = ops.Reshape()

    def construct(self, x: Any, y: Any, z: Any) -> Any:
        return self.reshape(x + y, (3, 2)) + self.reshape(z, (3, 2))


class Reduce(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.mean, self.sum, self.max = ops.ReduceMean(), ops.ReduceSum(), ops.ReduceMax()

    def construct(self, x: Any) -> Any:
        means = self.mean(x, 0), self.mean(x, 1), self.mean(x, -1), self.mean(x, (0, 1)), self.mean(x, (0, 1, 2))
        return means + (self.sum(x, 0), self.sum(x, 2), self.max(x, 0), self.max(x, 2))  # noqa: RUF005


class Cast(nn.Cell):
    def construct(self, x: Any, y: Any, z: Any) -> Any:
        wide = ops.cast(x, ms.float32), ops.cast(y, ms.int32)
        return wide + (ops.cast(x, ms.float16), ops.cast(y, ms.int32), ops.cast(z, ms.float16))  # noqa: RUF005


class Gelu(nn.Cell):
    def construct(self, x: Any, gate: Any) -> Any:
        return ops.gelu(x, "tanh") * gate


class AddLayerNorm(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.norm = ops.LayerNorm(1, 1, 1e-5)

    def construct(self, x: Any, residual: Any, gamma: Any, beta: Any) -> Any:
        return self.norm(x + residual, gamma, beta)[0]


class Newton(nn.Cell):
    def construct(self, a: Any) -> Any:
        x = a
        while (ops.abs(x * x - a) / a).max() > 1e-5:
            x = 0.5 * (x + a / x)
        return x


NETWORKS: dict[str, Callable[[], Any]] = {
    "reshape": Reshape,
    "reduce": Reduce,
    "cast": Cast,
    "max_pool": lambda: nn.MaxPool2d(2, 2),
    "gelu": Gelu,
    "softmax": nn.Softmax,
    "layer_norm": AddLayerNorm,
    "newton": Newton,
}


def training_step(model: Training) -> nn.Cell:
    net, rate = with_random_weights(model.network), model.rate
    weights = net.trainable_params()
    optimizer = nn.Adam(weights, rate) if model.optimizer == "Adam" else nn.Momentum(weights, rate, MOMENTUM)
    return nn.TrainOneStepCell(nn.WithLossCell(net, nn.CrossEntropyLoss()), optimizer).set_train()


def prepare(runner: str, name: str, arrays: Arrays) -> Callable[[], Any]:
    assert (ms.__name__ == "sporec") == runner.startswith("sporec"), f"{runner} imported {ms.__name__}"
    ms.set_context(mode=ms.GRAPH_MODE)
    inputs = [ms.Tensor(array) for array in arrays]
    if name in TRAINING:
        step = training_step(TRAINING[name])
        batches = itertools.cycle(zip(inputs[:BATCHES], inputs[BATCHES:], strict=True))
        return lambda: step(*next(batches)).asnumpy()
    net = with_random_weights(MODELS[name].network) if name in MODELS else NETWORKS[name]()
    if runner == "sporec, symbolic":
        net.set_inputs(*(ms.Tensor(shape=[None, *x.shape[1:]], dtype=x.dtype) if x.ndim > 1 else x for x in inputs))

    def call() -> Any:
        result = net(*inputs)
        return [part.asnumpy() for part in result] if type(result) is tuple else result.asnumpy()

    return call
