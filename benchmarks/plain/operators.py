"""Everyday operators, at sizes from real networks. Each is spelled for `ops` and for `torch`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

IMAGE, PLANE, CHANNELS = (16, 64, 56, 56), (16, 128, 28, 28), (64,)  # a ResNet's
TOKENS, WIDTH, SCORES, HEADS = (8, 128, 768), (768,), (8, 12, 128, 128), (8, 12, 128, 64)  # BERT's
LOGITS = (256, 1000)


class Integers(NamedTuple):
    shape: tuple[int, ...]
    limit: int


@dataclass(frozen=True)
class Operator:
    shapes: tuple[Any, ...]  # the floats come first
    ours: Callable[..., Any]  # of the module and the inputs
    theirs: Callable[..., Any] | None = None  # if it is spelled otherwise
    is_positive: bool = False
    has_gradient: bool = True
    is_random: bool = False

    def inputs(self) -> list[Any]:
        random = np.random.default_rng(0)

        def drawn(shape: Any) -> Any:
            if isinstance(shape, Integers):
                return random.integers(0, shape.limit, shape.shape)
            values = random.uniform(0.1, 0.9, shape) if self.is_positive else random.normal(size=shape)
            return values.astype(np.float32)

        return list(map(drawn, self.shapes))

    def in_mindspore(self, ops: Any) -> Callable[..., Any]:
        return partial(self.ours, ops)

    def in_torch(self, torch: Any) -> Callable[..., Any]:
        return partial(self.theirs, torch.nn.functional) if self.theirs else partial(self.ours, torch)


def cotangent(shape: tuple[int, ...]) -> Any:
    return np.array(np.random.default_rng(1).normal(size=shape), np.float32)


def _named(name: str, *shapes: Any, **options: Any) -> Operator:
    return Operator(shapes, lambda module, *inputs: getattr(module, name)(*inputs), **options)


def _functional(name: str, *shapes: Any, arguments: tuple[Any, ...] = (), **options: Any) -> Operator:
    """One that PyTorch keeps in `torch.nn.functional`."""

    def call(module: Any, *inputs: Any) -> Any:
        return getattr(module, name)(*inputs, *arguments)

    return Operator(shapes, call, call, **options)


def _convolution(image: Any, weight: Any, stride: int = 1, groups: int = 1) -> Operator:
    options = {"stride": stride, "padding": weight[-1] // 2, "groups": groups}
    return Operator(
        (image, weight),
        lambda ops, x, w: ops.conv2d(x, w, pad_mode="pad", **options),
        lambda F, x, w: F.conv2d(x, w, **options),
    )


OPERATORS = {name: _named(name, TOKENS) for name in "abs neg square exp sin cos tanh sigmoid erf relu".split()}
OPERATORS |= {name: _named(name, TOKENS, is_positive=True) for name in "log log1p sqrt rsqrt reciprocal".split()}
OPERATORS |= {name: _named(name, TOKENS, TOKENS, is_positive=True) for name in "add sub mul div maximum".split()}
OPERATORS |= {name: _functional(name, TOKENS) for name in "gelu silu mish elu softplus".split()}
OPERATORS |= {name: _functional(name, PLANE) for name in "relu6 hardswish hardsigmoid".split()}
OPERATORS |= {name: _functional(name, LOGITS, LOGITS) for name in ("mse_loss", "l1_loss")}
OPERATORS |= {
    "leaky_relu": _functional("leaky_relu", PLANE, arguments=(0.1,)),
    "add a bias": _named("add", TOKENS, WIDTH),
    "scale by channel": _named("mul", PLANE, (16, 128, 1, 1)),
    "times a number": Operator((SCORES,), lambda _, x: x * 0.125),
    "cube": Operator((TOKENS,), lambda _, x: x**3),
    "clamp": Operator((TOKENS,), lambda m, x: m.clamp(x, -1, 1)),
    "greater": Operator((TOKENS, TOKENS), lambda _, x, y: x > y, has_gradient=False),
    "where": Operator((TOKENS, TOKENS), lambda m, x, y: m.where(x > 0, x, y)),
    "masked_fill": Operator((SCORES, Integers((8, 1, 1, 128), 2)), lambda _, x, mask: x.masked_fill(mask == 0, -1e4)),
    "to float16": Operator((TOKENS,), lambda _, x: x.half(), has_gradient=False),
    "sum of all": _named("sum", TOKENS),
    "sum of rows": Operator((TOKENS,), lambda _, x: x.sum(-1)),
    "sum of columns": Operator((TOKENS,), lambda _, x: x.sum((0, 1))),
    "mean of planes": Operator((PLANE,), lambda _, x: x.mean((2, 3))),
    "amax": Operator((SCORES,), lambda m, x: m.amax(x, -1)),
    "argmax": Operator((LOGITS,), lambda m, x: m.argmax(x, 1), has_gradient=False),
    "var": Operator((TOKENS,), lambda ops, x: ops.var(x, -1, 1), lambda _, x: x.var(-1)),
    "norm": Operator((TOKENS,), lambda m, x: m.norm(x, dim=-1)),
    "logsumexp": Operator((LOGITS,), lambda m, x: m.logsumexp(x, 1)),
    "cumsum": Operator((LOGITS,), lambda m, x: m.cumsum(x, 1)),
    "softmax": _functional("softmax", SCORES, arguments=(-1,)),
    "log_softmax": _functional("log_softmax", LOGITS, arguments=(-1,)),
    "cross_entropy": _functional("cross_entropy", LOGITS, Integers((256,), 1000)),
    "binary_cross_entropy": _functional("binary_cross_entropy", LOGITS, LOGITS, is_positive=True),
    "layer_norm": Operator(
        (TOKENS, WIDTH, WIDTH),
        lambda ops, x, w, b: ops.layer_norm(x, WIDTH, w, b),
        lambda F, x, w, b: F.layer_norm(x, WIDTH, w, b),
    ),
    "group_norm": _functional("group_norm", PLANE, arguments=(32,)),
    "dropout": _functional("dropout", TOKENS, arguments=(0.1,), is_random=True),
    "matmul": _named("matmul", (1024, 768), (768, 768)),
    "dense": Operator((TOKENS, (768, 768), WIDTH), lambda ops, *xs: ops.dense(*xs), lambda F, *xs: F.linear(*xs)),
    "scores": Operator((HEADS, HEADS), lambda _, q, k: q @ k.swapaxes(-1, -2)),
    "bmm": _named("bmm", (96, 128, 128), (96, 128, 64)),
    "conv 3x3": _convolution(PLANE, (128, 128, 3, 3)),
    "conv 1x1": _convolution(PLANE, (256, 128, 1, 1)),
    "conv 7x7, stride 2": _convolution((8, 3, 224, 224), (64, 3, 7, 7), stride=2),
    "depthwise conv": _convolution(PLANE, (128, 1, 3, 3), groups=128),
    "max_pool2d": _functional("max_pool2d", IMAGE, arguments=(3, 2, 1)),
    "avg_pool2d": _functional("avg_pool2d", IMAGE, arguments=(2, 2)),
    "adaptive_avg_pool2d": _functional("adaptive_avg_pool2d", PLANE, arguments=(1,)),
    "nearest upsampling": _functional("interpolate", PLANE, arguments=((56, 56),)),
    "bilinear upsampling": _functional("interpolate", PLANE, arguments=((56, 56), None, "bilinear")),
    "pad": _functional("pad", PLANE, arguments=((1, 1, 1, 1),)),
    "concat": Operator((PLANE, PLANE), lambda m, x, y: m.cat([x, y], 1)),
    "stack": Operator((TOKENS, TOKENS), lambda m, x, y: m.stack([x, y])),
    "split heads": Operator(((8, 128, 12, 64),), lambda _, x: x.permute(0, 2, 1, 3).contiguous()),
    "channels last": Operator((PLANE,), lambda _, x: x.permute(0, 2, 3, 1).contiguous()),
    "tile": Operator(((1, 128, 768),), lambda m, x: m.tile(x, (8, 1, 1))),
    "roll": Operator(((8, 56, 56, 96),), lambda m, x: m.roll(x, (-3, -3), (1, 2))),
    "flip": Operator((PLANE,), lambda m, x: m.flip(x, (3,))),
    "tril": _named("tril", SCORES),
    "embedding": Operator(((5000, 768), Integers((8, 128), 5000)), lambda _, table, words: table[words]),
    "gather_elements": Operator(
        (LOGITS, Integers((256, 100), 1000)),
        lambda ops, x, i: ops.gather_elements(x, 1, i),
        lambda _, x, i: x.gather(1, i),
    ),
    "one_hot": _functional("one_hot", Integers((256,), 1000), arguments=(1000,), has_gradient=False),
    "topk": Operator((LOGITS,), lambda m, x: m.topk(x, 5)[0]),
    "sort": Operator((LOGITS,), lambda ops, x: ops.sort(x)[0], lambda _, x: x.sort(stable=True)[0]),
}
