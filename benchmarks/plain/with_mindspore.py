"""The default mode's workloads, in MindSpore's API."""

from __future__ import annotations

import importlib
import itertools
import os
from collections.abc import Callable
from typing import Any

import numpy as np

import mindspore as ms
from mindspore import nn, ops
from plain.batches import CLASSES, VOCABULARY, batches
from plain.operators import OPERATORS, cotangent


def mlp() -> nn.Cell:
    layers = [nn.Flatten(), nn.Dense(784, 512), nn.ReLU(), nn.Dense(512, 512), nn.ReLU(), nn.Dense(512, CLASSES)]
    return nn.SequentialCell(layers)


def lenet() -> nn.Cell:
    layers = [nn.Conv2d(1, 6, 5, pad_mode="valid", has_bias=True), nn.ReLU(), nn.MaxPool2d(2, 2)]
    layers += [nn.Conv2d(6, 16, 5, pad_mode="valid", has_bias=True), nn.ReLU(), nn.MaxPool2d(2, 2), nn.Flatten()]
    layers += [nn.Dense(400, 120), nn.ReLU(), nn.Dense(120, 84), nn.ReLU(), nn.Dense(84, CLASSES)]
    return nn.SequentialCell(layers)


class Block(nn.Cell):
    def __init__(self, inputs: int, outputs: int, stride: int, looks: bool) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, pad_mode="pad", padding=1)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, pad_mode="pad", padding=1)
        self.norm1, self.norm2 = nn.BatchNorm2d(outputs), nn.BatchNorm2d(outputs)
        self.skip = nn.Conv2d(inputs, outputs, 1, stride) if stride > 1 else nn.Identity()
        self.looks = looks

    def construct(self, x: ms.Tensor) -> ms.Tensor:
        y = self.norm2(self.conv2(ops.relu(self.norm1(self.conv1(x)))))
        if self.looks and np.isnan(y.asnumpy()[0, 0]).any():
            y = ops.zeros_like(y)
        return ops.relu(y + self.skip(x))


class ResNet(nn.Cell):
    def __init__(self, looks: bool = False) -> None:
        super().__init__()
        self.stem = nn.SequentialCell(nn.Conv2d(3, 16, 3, pad_mode="pad", padding=1), nn.BatchNorm2d(16), nn.ReLU())
        self.blocks = nn.SequentialCell(Block(16, 16, 1, looks), Block(16, 32, 2, looks), Block(32, 64, 2, looks))
        self.head = nn.Dense(64, CLASSES)

    def construct(self, x: ms.Tensor) -> ms.Tensor:
        return self.head(self.blocks(self.stem(x)).mean(axis=(2, 3)))


class Reader(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, 128)
        self.lstm = nn.LSTM(128, 128, batch_first=True)
        self.head = nn.Dense(128, CLASSES)

    def construct(self, words: ms.Tensor) -> ms.Tensor:
        outputs, _ = self.lstm(self.embedding(words))
        return self.head(outputs[:, -1])


class Encoder(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, 128)
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(128, 4, 512, batch_first=True), 2)
        self.head = nn.Dense(128, CLASSES)

    def construct(self, words: ms.Tensor) -> ms.Tensor:
        return self.head(self.encoder(self.embedding(words)).mean(axis=1))


NETWORKS = {"mlp": mlp, "lenet": lenet, "resnet": ResNet, "lstm": Reader, "encoder": Encoder}


def training(name: str) -> Callable[[], Any]:
    model = ResNet(looks=True) if name == "refused" else NETWORKS[name]()
    weights, loss_fn, data = model.trainable_params(), nn.CrossEntropyLoss(), itertools.cycle(batches(name))
    optimizer = nn.Adam(weights, 1e-3) if name in ("mlp", "lstm", "encoder") else nn.Momentum(weights, 0.01, 0.9)

    def forward_fn(inputs: ms.Tensor, labels: ms.Tensor) -> tuple[ms.Tensor, ms.Tensor]:
        logits = model(inputs)
        return loss_fn(logits, labels), logits

    grad_fn = ms.value_and_grad(forward_fn, None, optimizer.parameters, has_aux=True)
    model.set_train()

    def train_step() -> float:
        inputs, labels = next(data)
        (loss, _), grads = grad_fn(ms.Tensor(inputs), ms.Tensor(labels, ms.int32))
        optimizer(grads)
        return loss.item()

    return train_step


def inference(name: str) -> Callable[[], Any]:
    model = importlib.import_module("mindcv").create_model(name).set_train(False)
    image = ops.randn(1, 3, 224, 224)
    return lambda: model(image).asnumpy()


def _operator(name: str) -> tuple[Callable[..., Any], list[ms.Tensor]]:
    return OPERATORS[name].in_mindspore(ops), list(map(ms.Tensor, OPERATORS[name].inputs()))


def forward(name: str) -> Callable[[], Any]:
    function, inputs = _operator(name)
    return lambda: [function(*inputs).asnumpy()]


def gradient(name: str) -> Callable[[], Any]:
    function, inputs = _operator(name)
    floats = [x for x in inputs if x.dtype == ms.float32]
    others = inputs[len(floats) :]
    seed = ms.Tensor(cotangent(function(*inputs).shape))

    def never_compiled(*floats: ms.Tensor) -> ms.Tensor:
        """Or the two passes would fuse, and the forward one might be left out."""
        os.getpid()
        return function(*floats, *others)

    grad_fn = ops.GradOperation(get_all=True, sens_param=True)(never_compiled)
    return lambda: [x.asnumpy() for x in grad_fn(*floats, seed)]
