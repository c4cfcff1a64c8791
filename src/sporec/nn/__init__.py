"""`mindspore.nn`: Cell and the layers."""

from sporec.nn.cell import Cell
from sporec.nn.layers import (
    GELU,
    AvgPool1d,
    AvgPool2d,
    Flatten,
    LayerNorm,
    LogSoftmax,
    MaxPool1d,
    MaxPool2d,
    ReLU,
    Sigmoid,
    Softmax,
    Tanh,
)

__all__ = [
    "GELU",
    "AvgPool1d",
    "AvgPool2d",
    "Cell",
    "Flatten",
    "LayerNorm",
    "LogSoftmax",
    "MaxPool1d",
    "MaxPool2d",
    "ReLU",
    "Sigmoid",
    "Softmax",
    "Tanh",
]
