"""The same workloads in eager PyTorch."""

from __future__ import annotations

import importlib
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import nn

from plain.batches import CLASSES, VOCABULARY, batches
from plain.operators import OPERATORS, cotangent

# timm's names for MindCV's models.
MODELS = {"mobilenet_v3_large_100": "mobilenetv3_large_100", "swin_tiny": "swin_tiny_patch4_window7_224"}


def mlp() -> nn.Module:
    layers = [nn.Flatten(), nn.Linear(784, 512), nn.ReLU(), nn.Linear(512, 512), nn.ReLU(), nn.Linear(512, CLASSES)]
    return nn.Sequential(*layers)


def lenet() -> nn.Module:
    layers = [nn.Conv2d(1, 6, 5), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(6, 16, 5), nn.ReLU(), nn.MaxPool2d(2)]
    layers += [nn.Flatten(), nn.Linear(400, 120), nn.ReLU(), nn.Linear(120, 84), nn.ReLU(), nn.Linear(84, CLASSES)]
    return nn.Sequential(*layers)


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int, looks: bool) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False)
        self.norm1, self.norm2 = nn.BatchNorm2d(outputs), nn.BatchNorm2d(outputs)
        self.skip = nn.Conv2d(inputs, outputs, 1, stride, bias=False) if stride > 1 else nn.Identity()
        self.looks = looks

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        y = self.norm2(self.conv2(torch.relu(self.norm1(self.conv1(x)))))
        if self.looks and np.isnan(y.detach().numpy()[0, 0]).any():
            y = torch.zeros_like(y)
        return torch.relu(y + self.skip(x))


class ResNet(nn.Module):
    def __init__(self, looks: bool = False) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 3, 1, 1, bias=False), nn.BatchNorm2d(16), nn.ReLU())
        self.blocks = nn.Sequential(Block(16, 16, 1, looks), Block(16, 32, 2, looks), Block(32, 64, 2, looks))
        self.head = nn.Linear(64, CLASSES)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.head(self.blocks(self.stem(x)).mean((2, 3)))


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, 128)
        self.lstm = nn.LSTM(128, 128, batch_first=True)
        self.head = nn.Linear(128, CLASSES)

    def forward(self, words: torch.Tensor) -> torch.Tensor:
        outputs, _ = self.lstm(self.embedding(words))
        return self.head(outputs[:, -1])


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, 128)
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(128, 4, 512, batch_first=True), 2)
        self.head = nn.Linear(128, CLASSES)

    def forward(self, words: torch.Tensor) -> torch.Tensor:
        return self.head(self.encoder(self.embedding(words)).mean(1))


NETWORKS = {"mlp": mlp, "lenet": lenet, "resnet": ResNet, "lstm": Reader, "encoder": Encoder}


def training(name: str) -> Callable[[], Any]:
    model = ResNet(looks=True) if name == "refused" else NETWORKS[name]()
    loss_fn, data = nn.CrossEntropyLoss(), itertools.cycle(batches(name))
    if name in ("mlp", "lstm", "encoder"):
        optimizer: torch.optim.Optimizer = torch.optim.Adam(model.parameters(), 1e-3)
    else:
        optimizer = torch.optim.SGD(model.parameters(), 0.01, 0.9)

    def train_step() -> float:
        inputs, labels = map(torch.tensor, next(data))
        optimizer.zero_grad()
        loss = loss_fn(model(inputs), labels)
        loss.backward()
        optimizer.step()
        return loss.item()

    return train_step


def inference(name: str) -> Callable[[], Any]:
    model = importlib.import_module("timm").create_model(MODELS.get(name, name)).eval()
    image = torch.randn(1, 3, 224, 224)
    return torch.no_grad()(lambda: model(image).numpy())


def _operator(name: str) -> tuple[Callable[..., Any], list[torch.Tensor]]:
    return OPERATORS[name].in_torch(torch), list(map(torch.tensor, OPERATORS[name].inputs()))


def forward(name: str) -> Callable[[], Any]:
    function, inputs = _operator(name)
    return lambda: [function(*inputs).numpy()]


def own_gradient(x: torch.Tensor, seed: torch.Tensor) -> torch.Tensor:
    """As `backward` does for `.grad`. Else a gradient may be the seed itself, or a broadcast of it."""
    return x.clone() if x.untyped_storage().data_ptr() == seed.data_ptr() else x.contiguous()


def gradient(name: str) -> Callable[[], Any]:
    function, inputs = _operator(name)
    floats = [x.requires_grad_() for x in inputs if x.dtype == torch.float32]
    seed = torch.tensor(cotangent(function(*inputs).shape))
    return lambda: [own_gradient(x, seed).numpy() for x in torch.autograd.grad(function(*inputs), floats, seed)]
