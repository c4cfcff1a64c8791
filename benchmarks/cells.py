"""The models suite as MindSpore code: the networks in examples/, and the smaller ones here."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from models import CONTEXT, MOBILENET_STAGES, random_weight

import mindspore as ms
from mindspore import nn, ops

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))


class MatMul(nn.Cell):
    def __init__(self, inner: int, columns: int) -> None:
        super().__init__()
        self.weight = ms.Parameter(ops.zeros((inner, columns), ms.float32))

    def construct(self, x: Any) -> Any:
        return ops.matmul(x, self.weight)


class RNN(nn.Cell):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.input, self.hidden = nn.Dense(width, width), nn.Dense(width, width)

    def construct(self, steps: Any) -> Any:
        state = ops.zeros_like(steps[0])
        for x in steps:
            state = ops.tanh(self.input(x) + self.hidden(state))
        return state


def conv_norm(inputs: int, outputs: int, size: int, stride: int = 1, groups: int = 1) -> nn.Cell:
    conv = nn.Conv2d(inputs, outputs, size, stride, pad_mode="pad", padding=size // 2, group=groups)
    return nn.SequentialCell([conv, nn.BatchNorm2d(outputs)])


class InvertedResidual(nn.Cell):
    def __init__(self, inputs: int, outputs: int, stride: int, expansion: int) -> None:
        super().__init__()
        wide = inputs * expansion
        self.expand = conv_norm(inputs, wide, 1) if expansion > 1 else None
        self.depthwise, self.project = conv_norm(wide, wide, 3, stride, wide), conv_norm(wide, outputs, 1)
        self.is_residual = inputs == outputs and stride == 1

    def construct(self, x: Any) -> Any:
        y = x if self.expand is None else ops.relu6(self.expand(x))
        y = self.project(ops.relu6(self.depthwise(y)))
        return x + y if self.is_residual else y


class MobileNetV2(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        channels, blocks = 32, []
        for expansion, outputs, count, stride in MOBILENET_STAGES:
            for at in range(count):
                blocks.append(InvertedResidual(channels, outputs, 1 if at else stride, expansion))
                channels = outputs
        self.first, self.blocks = conv_norm(3, 32, 3, 2), nn.SequentialCell(blocks)
        self.last, self.fc = conv_norm(channels, 1280, 1), nn.Dense(1280, 1000)

    def construct(self, images: Any) -> Any:
        x = self.blocks(ops.relu6(self.first(images)))
        return self.fc(ops.relu6(self.last(x)).mean((2, 3)))


def lenet() -> nn.Cell:
    stages = [[nn.Conv2d(*sides, 5, pad_mode="valid"), nn.ReLU(), nn.MaxPool2d(2, 2)] for sides in ((1, 6), (6, 16))]
    head = [nn.Flatten(), nn.Dense(400, 120), nn.ReLU(), nn.Dense(120, 84), nn.ReLU(), nn.Dense(84, 10)]
    return nn.SequentialCell([*stages[0], *stages[1], *head])


class Encoder(nn.Cell):
    """A transformer's encoder block, and a classifier on its mean."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Dense(width, width) for _ in range(4))
        self.up, self.down, self.head = nn.Dense(width, 4 * width), nn.Dense(4 * width, width), nn.Dense(width, 10)
        self.attention_norm, self.output_norm = (nn.LayerNorm((width,), epsilon=1e-12) for _ in range(2))
        self.heads = heads

    def construct(self, x: Any) -> Any:
        split = (*x.shape[:2], self.heads, -1)
        query, key, value = [layer(x).reshape(split).swapaxes(1, 2) for layer in (self.query, self.key, self.value)]
        attention = ops.softmax(query @ key.swapaxes(2, 3) * query.shape[3] ** -0.5)
        x = self.attention_norm(x + self.mix((attention @ value).swapaxes(1, 2).reshape(x.shape)))
        return self.head(self.output_norm(x + self.down(ops.gelu(self.up(x)))).mean(1))


def cifar_resnet() -> nn.Cell:
    net = import_module("resnet").ResNet(18, 10)
    net.conv1, net.pool = nn.Conv2d(3, 64, 3), nn.Identity()
    return net


CELLS: dict[str, Callable[[], nn.Cell]] = {
    "matmul_1024": lambda: MatMul(1024, 1024),
    "matmul_3072": lambda: MatMul(768, 3072),
    "mlp": lambda: nn.SequentialCell([nn.Dense(784, 512), nn.ReLU(), nn.Dense(512, 256), nn.ReLU(), nn.Dense(256, 10)]),
    "rnn": lambda: RNN(128),
    "minilm": lambda: import_module("minilm").MiniLM(),
    "gpt2": lambda: import_module("gpt2").GPT2(CONTEXT),
    "resnet18": lambda: import_module("resnet").ResNet(18),
    "resnet50": lambda: import_module("resnet").ResNet(50),
    "mobilenet": MobileNetV2,
    "lenet": lenet,
    "encoder": lambda: Encoder(512, 8),
    "cifar": cifar_resnet,
}


def with_random_weights(network: str) -> nn.Cell:
    net = CELLS[network]()
    for name, parameter in net.parameters_and_names():
        parameter.set_data(ms.Tensor.from_numpy(random_weight(name, parameter.shape)))
    return net
