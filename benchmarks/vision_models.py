"""The published vision models: MindCV's, their twins in timm, and the random weights that both get."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from models import random_weight
from workloads import normal


@dataclass(frozen=True)
class Published:
    title: str
    mindcv: str
    timm: str
    shortcut: str = "downsample|down_sample"  # names the layers that the two libraries list in different places
    pads_same: str = "^$"  # names timm's strided layers that MindCV pads as TensorFlow does, more at the end


PUBLISHED = {
    "resnext": Published("ResNeXt-50", "resnext50_32x4d", "resnext50_32x4d", pads_same="maxpool"),
    "densenet": Published("DenseNet-121", "densenet121", "densenet121"),
    "mobilenet_v2": Published("MobileNetV2", "mobilenet_v2_100", "mobilenetv2_100"),
    "mobilenet_v3": Published("MobileNetV3-large", "mobilenet_v3_large_100", "mobilenetv3_large_100", pads_same="_dw"),
    "efficientnet": Published("EfficientNet-B0", "efficientnet_b0", "efficientnet_b0", pads_same="conv"),
    "regnet": Published("RegNetY-800MF", "regnet_y_800mf", "regnety_008", r"downsample|\.\d+\.(proj|bn)\."),
    "convnext": Published("ConvNeXt-T", "convnext_tiny", "convnext_tiny", "^$"),
    "vit": Published("ViT-B/32", "vit_b_32_224", "vit_base_patch32_224", "^$"),
    "swin": Published("Swin-T", "swin_tiny", "swin_tiny_patch4_window7_224", "^$"),
}
_MINDSPORE_NAMES = {"running_mean": "moving_mean", "running_var": "moving_variance", "beta": "bias"}


def image() -> np.ndarray[Any, Any]:
    return normal((1, 3, 224, 224))[0]


def shared_weights(model: Published, weights: Iterable[tuple[str, Any]]) -> Iterator[tuple[Any, np.ndarray[Any, Any]]]:
    """Each weight and its values. The libraries' names differ, so the seed is its role, its shape and its turn."""
    turns: Counter[str] = Counter()

    def values_for(name: str, whole: tuple[int, ...]) -> np.ndarray[Any, Any]:
        shape = tuple(length for length in whole if length != 1)
        role = name.rpartition(".")[2].rstrip("_")
        role = "gamma" if role == "weight" and len(shape) == 1 else _MINDSPORE_NAMES.get(role, role)
        kind = f"{bool(re.search(model.shortcut, name))} {shape} {role}"
        turns[kind] += 1
        is_depthwise = len(whole) == 4 and whole[1] == 1
        return random_weight(f"{turns[kind]} {kind}", whole if is_depthwise else shape).reshape(whole)

    for name, weight in weights:
        parts = 3 if "qkv" in name else 1  # one library may have three layers for it
        shape = weight.shape[0] // parts, *weight.shape[1:]
        yield weight, np.concatenate([values_for(name, shape) for _ in range(parts)])
