"""The models suite: each row's inputs, goal and work, and the random weights that all runners share."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from workloads import Arrays, Workload, normal

CONTEXT = 128  # tokens in distilgpt2's cache
# MobileNetV2's stages: expansion, channels, blocks, and the first block's stride.
MOBILENET_STAGES = [
    (1, 16, 1, 1), (6, 24, 2, 2), (6, 32, 3, 2), (6, 64, 4, 2), (6, 96, 3, 1), (6, 160, 3, 2), (6, 320, 1, 1),
]  # fmt: skip


def random_weight(name: str, shape: tuple[int, ...]) -> np.ndarray[Any, Any]:
    """Seeded by MindSpore's name for the weight, and scaled so that activations neither die out nor blow up."""
    values = np.random.default_rng(zlib.crc32(name.encode())).standard_normal(shape, np.float32)
    if name.endswith(("gamma", "moving_variance")):
        return 1 + values / 10
    if name.endswith(("keys", "values")):
        return values
    if len(shape) == 1:
        return values / 10
    gain = 2 if shape[1] == 1 else 1  # a depthwise kernel makes up for the ReLUs on both its sides
    return values * (gain / math.sqrt(math.prod(shape[1:])))


@dataclass(frozen=True)
class Model(Workload):
    network: str = ""  # its name in networks.py and with_mindspore.py
    multiply_adds: int = 0  # in matrix products and convolutions
    bytes_read: int = 0  # given instead where reading the weights is the limit
    caches: Callable[[], Arrays] = list  # state that a call updates


def _model(title: str, goal: float, network: str, inputs: Callable[[], Arrays], **rest: Any) -> Model:
    return Model(title, goal, lambda odd: inputs(), False, network, **rest)


def _images(title: str, goal: float, network: str, batch: int, multiply_adds: int) -> Model:
    return _model(title, goal, network, lambda: normal((batch, 3, 224, 224)), multiply_adds=batch * multiply_adds)


def _matmul(rows: int, inner: int, columns: int) -> Model:
    work = {"multiply_adds": rows * inner * columns} if rows > 1 else {"bytes_read": 4 * inner * columns}
    return _model(f"matmul {rows}x{inner}x{columns}", 1, f"matmul_{columns}", lambda: normal((rows, inner)), **work)


def _sentences() -> Arrays:
    mask = np.arange(128) < np.arange(128, 64, -8)[:, None]
    return [np.random.default_rng(0).integers(0, 30522, (8, 128), np.int32), mask.astype(np.float32)]


def _gpt2_caches() -> Arrays:
    names = [f"layers.{layer}.{kind}" for layer in range(6) for kind in ("keys", "values")]
    return [random_weight(name, (12, CONTEXT, 64)) for name in names]


MODELS = {
    "matmul_square": _matmul(1024, 1024, 1024),
    "matmul_wide": _matmul(128, 768, 3072),
    "matmul_row": _matmul(1, 768, 3072),
    "mlp": _model(
        "MLP 784-512-256-10",
        1.1,
        "mlp",
        lambda: normal((128, 784)),
        multiply_adds=128 * (784 * 512 + 512 * 256 + 256 * 10),
    ),
    "rnn": _model("tanh RNN, 128 steps", 1.3, "rnn", lambda: normal((128, 8, 128)), multiply_adds=128 * 8 * 2 * 128**2),
    "minilm": _model("MiniLM", 1.1, "minilm", _sentences, multiply_adds=6 * 8 * 128 * (12 * 384**2 + 2 * 128 * 384)),
    "gpt2": _model(
        "distilgpt2, a token",
        1.1,
        "gpt2",
        lambda: [np.array(464, np.int32), np.array(CONTEXT - 8, np.int32)],
        bytes_read=4 * 768 * (50257 + 6 * (12 * 768 + 2 * CONTEXT)),
        caches=_gpt2_caches,
    ),
    "resnet18_batch": _images("ResNet-18, batch 8", 1.3, "resnet18", 8, 1_814_073_344),
    "resnet18": _images("ResNet-18", 1.1, "resnet18", 1, 1_814_073_344),
    "resnet50": _images("ResNet-50", 1.1, "resnet50", 1, 4_089_184_256),
    "mobilenet": _images("MobileNetV2", 1.1, "mobilenet", 1, 300_774_272),
}


BATCHES, CHECKED_STEPS = 4, 20  # a training run goes round so many batches, and so many of its losses are compared
MOMENTUM = 0.9


@dataclass(frozen=True)
class Training(Model):
    """Its inputs are all the batches, and then their labels. The loss is the cross entropy."""

    optimizer: str = ""

    @property
    def rate(self) -> float:
        """A ResNet's is tiny: from 1e-4 on, even PyTorch's float32 losses leave its float64 ones by over 1e-3."""
        return {"mlp": 1e-3, "lenet": 1e-2, "encoder": 1e-4}.get(self.network, 1e-5)


def _training(title: str, goal: float, network: str, optimizer: str, shape: tuple[int, ...], each: int) -> Training:
    def inputs(odd: bool) -> Arrays:
        return [*normal(*[shape] * BATCHES), *np.random.default_rng(1).integers(0, 10, (BATCHES, shape[0]), np.int32)]

    return Training(f"{title}, {optimizer}", goal, inputs, False, network, 3 * shape[0] * each, optimizer=optimizer)


TRAINING = {
    "train_mlp": _training("MLP 784-512-256-10", 1.3, "mlp", "Adam", (128, 784), 535_040),
    "train_lenet": _training("LeNet-5", 1.5, "lenet", "Momentum", (64, 1, 32, 32), 416_520),
    "train_encoder": _training("encoder block", 1.1, "encoder", "Adam", (8, 128, 512), 128 * 512 * (12 * 512 + 256)),
    "train_resnet": _training("ResNet-18", 1.1, "resnet18", "Momentum", (32, 3, 32, 32), 37_523_456),
    "train_cifar": _training("ResNet-18 with a 3x3 stem", 1.1, "cifar", "Momentum", (32, 3, 32, 32), 555_422_720),
}
