"""The data of the training loops, which is the same for both frameworks."""

from __future__ import annotations

from typing import Any

import numpy as np

VOCABULARY, CLASSES, BATCHES = 5000, 10, 8
# The title, and the shape of a batch.
NETWORKS = {
    "mlp": ("MLP 784-512-512-10, Adam", (64, 1, 28, 28)),
    "lenet": ("LeNet-5, Momentum", (64, 1, 32, 32)),
    "resnet": ("ResNet-8, Momentum", (32, 3, 32, 32)),
    "lstm": ("LSTM of 128, 50 words, Adam", (32, 50)),
    "encoder": ("encoder, 2 layers of 128, Adam", (16, 64)),
    "refused": ("ResNet-8 that branches on `asnumpy()`", (32, 3, 32, 32)),
}


def batches(name: str) -> list[tuple[Any, Any]]:
    random, shape = np.random.default_rng(0), NETWORKS[name][1]

    def inputs() -> Any:
        return random.integers(0, VOCABULARY, shape) if len(shape) == 2 else random.normal(size=shape).astype("float32")

    return [(inputs(), random.integers(0, CLASSES, shape[0])) for _ in range(BATCHES)]
