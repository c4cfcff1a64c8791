"""One process of startup.py. It prints the seconds of a workload's first call."""

from __future__ import annotations

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

from models import MODELS, TRAINING
from workloads import WORKLOADS, normal

# MindCV's name for each published model, and ours.
PUBLISHED = {
    "resnet50": "ResNet-50",
    "densenet121": "DenseNet-121",
    "swin_tiny": "Swin-T",
    "mobilenet_v3_large_100": "MobileNetV3",
}
DEPTH = 1000


def _published(name: str) -> Callable[[], Any]:
    import mindspore as ms

    mindcv = importlib.import_module("mindcv")
    ms.set_context(mode=ms.GRAPH_MODE)
    net = mindcv.create_model(name).set_train(False)
    image = ms.Tensor(normal((1, 3, 224, 224))[0])
    return lambda: net(image).asnumpy()


def _dense_layers(count: int) -> Callable[[], Any]:
    import mindspore as ms

    ms.set_context(mode=ms.GRAPH_MODE)
    net = ms.nn.SequentialCell([ms.nn.Dense(64, 64, activation="relu") for _ in range(count)])
    x = ms.ops.ones((8, 64))
    return lambda: net(x).asnumpy()


def prepare(runner: str, name: str) -> Callable[[], Any]:
    if name.startswith("mindcv:"):
        return _published(name.removeprefix("mindcv:"))
    if name == "dense":
        _dense_layers(3)()  # loads the compiler, and builds the kernels
        return _dense_layers(DEPTH)
    framework = importlib.import_module("with_jax" if runner == "JAX" else "with_mindspore")
    return framework.prepare(runner, name, (WORKLOADS | MODELS | TRAINING)[name].inputs(False))


if __name__ == "__main__":
    call = prepare(*sys.argv[1:])
    started = time.perf_counter()
    call()
    print(time.perf_counter() - started)
