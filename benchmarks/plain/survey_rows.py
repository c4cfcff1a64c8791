"""The survey's operators: the default mode's, and more of those that published models use."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from plain.operators import CHANNELS, HEADS, IMAGE, LOGITS, OPERATORS, PLANE, SCORES, TOKENS, WIDTH, Integers, Operator

SMALL, VOLUME, WAVE = (8, 64, 28, 28), (2, 32, 16, 28, 28), (16, 128, 1000)  # a decoder's, a video's, speech
PIXELS, PICTURES = (2, 21, 128, 128), (8, 3, 224, 224)  # a segmentation's scores, and its input
NEXT_WORD, ANCHORS = (8, 50257), (100_000,)  # GPT-2's, and a detector's
NODES, EDGES = 10_000, 50_000  # a graph network's


@dataclass(frozen=True)
class Row(Operator):
    """A shape may also be a function that draws the input from a generator."""

    dtype: str = "float32"  # of the floats
    constants: int = 0  # so many of the last floats have no gradient
    multiply_adds: int = 0  # of the forward pass, if it is a product
    reads_part: bool = False  # of its first input, as much as the result holds

    def inputs(self) -> list[Any]:
        random = np.random.default_rng(2)
        plain = iter(Operator.inputs(replace(self, shapes=[shape for shape in self.shapes if not callable(shape)])))
        return [shape(random) if callable(shape) else next(plain) for shape in self.shapes]

    @property
    def differentiated(self) -> int:
        """How many of the first inputs have a gradient."""
        return sum(x.dtype == np.float32 for x in inputs_of(self)) - self.constants


@lru_cache(1)
def inputs_of(row: Row) -> list[Any]:
    """Drawing them takes longer than most rows do."""
    return row.inputs()


def _mask(shape: tuple[int, ...], share: float = 0.5) -> Callable[[Any], Any]:
    return lambda random: random.random(shape) < share


def _integers(shape: tuple[int, ...], limit: int, dtype: Any = np.int32, low: int = 0) -> Callable[[Any], Any]:
    return lambda random: random.integers(low, limit, shape).astype(dtype)


def _row(shapes: Any, ours: Any, theirs: Any = None, **options: Any) -> Row:
    """`shapes` is a list, or one shape."""
    return Row(tuple(shapes) if isinstance(shapes, list) else (shapes,), ours, theirs, **options)


def _forward(shapes: Any, ours: Any, theirs: Any = None, **options: Any) -> Row:
    return _row(shapes, ours, theirs, has_gradient=False, **options)


def _named(name: str, shapes: Any, *arguments: Any, **options: Any) -> Row:
    return _row(shapes, lambda module, *inputs: getattr(module, name)(*inputs, *arguments), **options)


def _functional(name: str, shapes: Any, *arguments: Any, **options: Any) -> Row:
    """One that PyTorch keeps in `torch.nn.functional`."""
    row = _named(name, shapes, *arguments, **options)
    return replace(row, theirs=row.ours)


def _random(shapes: Any, ours: Any, theirs: Any = None) -> Row:
    return _forward(shapes, ours, theirs, is_random=True)


def _convolution(image: Any, weight: Any, stride: int = 1, groups: int = 1, dilation: int = 1) -> Row:
    name = f"conv{len(image) - 2}d"
    options = {"stride": stride, "padding": weight[-1] // 2 * dilation, "groups": groups, "dilation": dilation}
    return _row(
        [image, weight],
        lambda ops, x, w: getattr(ops, name)(x, w, pad_mode="pad", **options),
        lambda F, x, w: getattr(F, name)(x, w, **options),
        multiply_adds=image[0] * math.prod(-(-side // stride) for side in image[2:]) * math.prod(weight),
    )


def _transposed_convolution(image: Any, weight: Any, padding: int) -> Row:
    work = image[0] * math.prod(image[2:]) * math.prod(weight)
    return _functional("conv_transpose2d", [image, weight], None, 2, padding, multiply_adds=work)


def _batch_norm(shape: Any, training: bool) -> Row:
    channels = shape[1:2]
    return _row(
        [shape, channels, channels, channels, channels],
        lambda ops, x, w, b, mean, variance: ops.batch_norm(x, mean, variance, w, b, training),
        lambda F, x, w, b, mean, variance: F.batch_norm(x, mean, variance, w, b, training),
        is_positive=True,
        constants=2,
    )


def _rotary(m: Any, x: Any, cos: Any, sin: Any) -> Any:
    return x * cos + m.cat([-x[..., 32:], x[..., :32]], -1) * sin


def _overlaps(m: Any, a: Any, b: Any) -> Any:
    """Intersection over union, of boxes given as a corner and two sides."""
    a, b = a[:, None], b[None]
    ends = m.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:])
    sides = m.clamp(ends - m.maximum(a[..., :2], b[..., :2]), 0)
    shared = sides[..., 0] * sides[..., 1]
    return shared / (a[..., 2] * a[..., 3] + b[..., 2] * b[..., 3] - shared)


_SORTS = {
    "topk of long rows": _row(NEXT_WORD, lambda m, x: m.topk(x, 50)[0]),
    "topk, 1000 of a vector": _forward(ANCHORS, lambda m, x: m.topk(x, 1000)[0]),
    "topk, 2 of 8 experts": _row((8192, 8), lambda m, x: m.topk(x, 2)[0]),
    "topk, 20 neighbours": _forward((2048, 1024), lambda m, x: m.topk(x, 20)[0]),
    "sort a vector": _forward(
        ANCHORS, lambda ops, x: ops.sort(x, -1, True), lambda _, x: x.sort(stable=True, descending=True)
    ),
    "argsort of columns": _forward(
        (196, 512), lambda ops, x: ops.argsort(x, 0), lambda _, x: x.argsort(dim=0, stable=True)
    ),
    "sort integers": _forward(
        [_integers(ANCHORS, 30_000)], lambda ops, x: ops.sort(x), lambda _, x: x.sort(stable=True)
    ),
    "median": _forward((256, 999), lambda ops, x: ops.median(x, 1)[0], lambda _, x: x.median(1)[0]),
    "unique": _forward([_integers(ANCHORS, 30_000)], lambda _, x: x.unique(return_inverse=True)),
    "searchsorted": _forward(
        [lambda random: np.sort(random.random(1000, np.float32)), ANCHORS],
        lambda m, *xs: m.searchsorted(*xs),
        is_positive=True,
    ),
}
_SELECTIONS = {
    "index_select of channels": _row(
        [PLANE, Integers((64,), 128)], lambda m, x, i: m.index_select(x, 1, i), reads_part=True
    ),
    "index_select of columns": _row(
        [LOGITS, Integers((500,), 1000)], lambda m, x, i: m.index_select(x, 1, i), reads_part=True
    ),
    "gather_nd": _row(
        [(128, 128, 64), Integers((8192, 2), 128)],
        lambda ops, x, i: ops.gather_nd(x, i),
        lambda _, x, i: x[i[:, 0], i[:, 1]],
        reads_part=True,
    ),
    "gather_elements of tokens": _row(
        [TOKENS, Integers((8, 64, 1), 128)],
        lambda ops, x, i: ops.gather_elements(x, 1, i.broadcast_to((8, 64, 768))),
        lambda _, x, i: x.gather(1, i.expand(8, 64, 768)),
        reads_part=True,
    ),
    "scatter elements": _row(
        [LOGITS, (256, 100), lambda random: random.random(LOGITS).argsort()[:, :100].copy()],
        lambda m, x, values, i: m.scatter(x, 1, i, values),
    ),
    "scatter_add elements": _row(
        [LOGITS, LOGITS, Integers(LOGITS, 1000)], lambda _, x, values, i: x.scatter_add(1, i, values)
    ),
    "segment sum": _row(
        [(EDGES, 64), Integers((EDGES,), NODES)],
        lambda ops, x, i: ops.unsorted_segment_sum(x, i, NODES),
        lambda _, x, i: x.new_zeros(NODES, 64).index_add_(0, i, x),
    ),
    "scatter_nd": _row(
        [(8192, 64), Integers((8192, 2), 128)],
        lambda ops, x, i: ops.scatter_nd(i, x, (128, 128, 64)),
        lambda _, x, i: x.new_zeros(128, 128, 64).index_put_((i[:, 0], i[:, 1]), x, accumulate=True),
    ),
    "masked_select": _row([LOGITS, _mask(LOGITS)], lambda m, x, mask: m.masked_select(x, mask)),
    "nonzero": _forward([_mask(LOGITS, 0.1)], lambda m, mask: m.nonzero(mask)),
    "bincount": _forward([Integers((1 << 18,), 441)], lambda m, x: m.bincount(x, minlength=441).long()),
    "repeat_interleave of heads": _named("repeat_interleave", (8, 4, 128, 64), 3, 1),
}
_COPIES = {
    "transpose a matrix": _row((1000, 1500), lambda _, x: x.T.contiguous()),
    "channels first": _row((16, 28, 28, 128), lambda _, x: x.permute(0, 3, 1, 2).contiguous()),
    "pictures to channels first": _forward((8, 224, 224, 3), lambda _, x: x.permute(0, 3, 1, 2).contiguous()),
    "shuffle channels": _row(PLANE, lambda _, x: x.reshape(16, 2, 64, 28, 28).swapaxes(1, 2).contiguous()),
    "partition windows": _row((8, 56, 56, 96), lambda _, x: x.reshape(8, 8, 7, 8, 7, 96).swapaxes(2, 3).contiguous()),
    "pixel_shuffle": _functional("pixel_shuffle", PLANE, 2),
    "pixel_unshuffle": _functional("pixel_unshuffle", PLANE, 2),
    "every other pixel": _row(IMAGE, lambda _, x: x[:, :, ::2, ::2].contiguous(), reads_part=True),
    "split in three": _forward((8, 128, 2304), lambda m, x: [part.contiguous() for part in m.chunk(x, 3, -1)]),
    "concat of the last axis": _row([(25200, 4), (25200, 1), (25200, 20)], lambda m, *xs: m.cat(xs, -1)),
    "stack on the last axis": _row([LOGITS, LOGITS], lambda m, *xs: m.stack(xs, -1)),
    "broadcast_to": _row((8, 1, 128, 128), lambda m, x: m.broadcast_to(x, SCORES).contiguous()),
    "unfold": _row(SMALL, lambda ops, x: ops.unfold(x, 3, padding=1), lambda F, x: F.unfold(x, 3, padding=1)),
    "reflection pad": _functional("pad", PLANE, (3, 3, 3, 3), "reflect"),
    "replication pad": _functional("pad", PLANE, (1, 1, 1, 1), "replicate"),
    "rotary embedding": _row([HEADS, (128, 64), (128, 64)], _rotary, constants=2),
}
_IMAGES = {
    "bilinear downsampling": _functional("interpolate", PICTURES, (160, 160), None, "bilinear"),
    "bilinear, corners aligned": _functional("interpolate", (2, 21, 65, 65), (257, 257), None, "bilinear", True),
    "bicubic upsampling": _functional("interpolate", (1, 192, 14, 14), (37, 37), None, "bicubic", True),
    "nearest, by no whole factor": _functional("interpolate", (2, 256, 25, 38), (50, 75)),
    "grid_sample": _functional(
        "grid_sample", [(4, 32, 64, 64), (4, 64, 64, 2)], "bilinear", "zeros", False, is_positive=True
    ),
    "max_pool2d 2x2": _functional("max_pool2d", IMAGE, 2, 2),
    "max_pool2d 5x5, stride 1": _functional("max_pool2d", (4, 256, 20, 20), 5, 1, 2),
    "max_pool3d": _functional("max_pool3d", VOLUME, 2, 2),
    "avg_pool1d": _functional("avg_pool1d", WAVE, 4, 2, 1),
    "avg_pool2d 3x3, stride 1": _functional("avg_pool2d", (8, 192, 35, 35), 3, 1, 1),
    "avg_pool3d": _functional("avg_pool3d", VOLUME, 2, 2),
    "adaptive_avg_pool2d to 6x6": _functional("adaptive_avg_pool2d", PLANE, 6),
    "adaptive_max_pool2d": _functional("adaptive_max_pool2d", PLANE, 1),
}
_PRODUCTS = {
    "conv 3x3, stride 2": _convolution(PLANE, (256, 128, 3, 3), stride=2),
    "dilated conv": _convolution(SMALL, (64, 64, 3, 3), dilation=2),
    "grouped conv": _convolution(PLANE, (128, 4, 3, 3), groups=32),
    "depthwise conv 7x7": _convolution((8, 192, 28, 28), (192, 1, 7, 7), groups=192),
    "depthwise conv, stride 2": _convolution(IMAGE, (64, 1, 3, 3), stride=2, groups=64),
    "conv1d": _convolution((8, 128, 500), (128, 128, 5)),
    "conv3d": _convolution((1, 32, 8, 28, 28), (32, 32, 3, 3, 3)),
    "transposed conv 4x4": _transposed_convolution(SMALL, (64, 32, 4, 4), 1),
    "transposed conv 2x2": _transposed_convolution(SMALL, (64, 32, 2, 2), 0),
    "bmm of windows": _named("bmm", [(768, 49, 32), (768, 32, 49)], multiply_adds=768 * 49 * 32 * 49),
    "bmm of 4x4": _named("bmm", [(16384, 4, 4), (16384, 4, 4)], multiply_adds=16384 * 64),
    "bmm of single rows": _named("bmm", [(96, 1, 64), (96, 64, 512)], multiply_adds=96 * 64 * 512),
    "matrix times vector": _named("matmul", [(3072, 768), WIDTH], multiply_adds=3072 * 768),
    "einsum": _row(
        [(12, 32, 32, 64), (32, 32, 64)],
        lambda m, x, y: m.einsum("bhwc,hkc->bhwk", x, y),
        multiply_adds=12 * 32**3 * 64,
    ),
    "outer": _named("outer", [(2048,), (512,)]),
    "cdist": _named("cdist", [(4, 512, 3), (4, 512, 3)]),
}
_TOTALS = {
    "cumsum of columns": _named("cumsum", TOKENS, 1),
    "cumsum of a vector": _named("cumsum", (1 << 18,), 0),
    "cumsum of a mask": _forward([_mask((256, 512))], lambda m, mask: m.cumsum(mask.long(), 1)),
    "cumprod": _row((4096, 64), lambda m, x: m.cumprod(x + 0.5, 1), is_positive=True),
    "cummax": _forward(LOGITS, lambda m, x: m.cummax(x, 1)[:]),
    "max with its place": _row(LOGITS, lambda m, x: m.max(x, 1)[0]),
    "argmax of channels": _forward(PIXELS, lambda m, x: m.argmax(x, 1)),
    "argmax of long rows": _forward(NEXT_WORD, lambda m, x: m.argmax(x, 1)),
    "sum of channels": _row(PLANE, lambda _, x: x.sum(1)),
    "sum of short rows": _row((100_000, 4), lambda _, x: x.sum(1)),
    "prod": _row((8192, 16), lambda m, x: m.prod(x + 0.5, 1), is_positive=True),
    "std of planes": _row(PLANE, lambda ops, x: ops.std(x, (2, 3), 1), lambda _, x: x.std((2, 3))),
    "any": _forward([_mask(SCORES, 0.005)], lambda m, mask: m.any(mask, -1)),
    "all are finite": _forward(TOKENS, lambda m, x: m.isfinite(x).all()),
}
_NORMALISATIONS = {
    "batch_norm, training": _batch_norm(PLANE, True),
    "batch_norm, inference": _batch_norm(PLANE, False),
    "batch_norm of features": _batch_norm((1024, 512), True),
    "instance norm": _row(IMAGE, lambda ops, x: ops.group_norm(x, 64), lambda F, x: F.instance_norm(x)),
    "rms_norm": _row(
        [TOKENS, WIDTH], lambda ops, x, w: ops.rms_norm(x, w)[0], lambda F, x, w: F.rms_norm(x, WIDTH, w, 1e-6)
    ),
    "l2 normalize": _row((1024, 512), lambda ops, x: ops.L2Normalize(1)(x), lambda F, x: F.normalize(x)),
    "softmax of channels": _functional("softmax", PIXELS, 1),
    "softmax of short rows": _functional("softmax", (768, 49, 49), -1),
    "cosine_similarity": _functional("cosine_similarity", [(1024, 512), (1024, 512)]),
}
_LOSSES = {
    "cross_entropy of words": _functional("cross_entropy", [(64, 30522), Integers((64,), 30522)]),
    "cross_entropy of pixels": _functional("cross_entropy", [PIXELS, Integers((2, 128, 128), 21)]),
    "cross_entropy, smoothed": _row(
        [LOGITS, Integers((256,), 1000)],
        *[lambda m, x, labels: m.cross_entropy(x, labels, label_smoothing=0.1)] * 2,
    ),
    "nll_loss": _functional("nll_loss", [LOGITS, Integers((256,), 1000)], reads_part=True),
    "binary_cross_entropy_with_logits": _functional(
        "binary_cross_entropy_with_logits", [LOGITS, LOGITS], is_positive=True, constants=1
    ),
    "smooth_l1_loss": _row([LOGITS, LOGITS], *[lambda m, x, y: m.smooth_l1_loss(x, y, reduction="mean")] * 2),
    "kl_div": _row(
        [LOGITS, LOGITS], *[lambda m, x, y: m.kl_div(x, y, reduction="sum")] * 2, is_positive=True, constants=1
    ),
    "ctc_loss": _row(
        [
            (100, 32, 40),
            _integers((32, 20), 40, np.int64, 1),
            _integers((32,), 101, np.int64, 80),
            _integers((32,), 21, np.int64, 10),
        ],
        lambda ops, x, *rest: ops.ctc_loss(ops.log_softmax(x, -1), *rest)[0],
        lambda F, x, *rest: F.ctc_loss(F.log_softmax(x, -1), *rest),
    ),
    "overlaps of boxes": _forward([(2000, 4), (100, 4)], _overlaps, is_positive=True),
}
_RANDOM = {
    "uniform": _random(TOKENS, lambda m, x: m.rand_like(x)),
    "normal": _random(TOKENS, lambda m, x: m.randn_like(x)),
    "randint": _random([Integers(LOGITS, 2)], lambda m, x: m.randint_like(x, 0, 1000)),
    "bernoulli": _random(TOKENS, lambda m, x: m.bernoulli(x, 0.3)),
    "multinomial": replace(_random(NEXT_WORD, lambda m, x: m.multinomial(x, 1, True)), is_positive=True),
    "randperm": _random([], lambda m: m.randperm(50_000)),
    "dropout2d": _functional("dropout2d", PLANE, 0.1, is_random=True),
    "gumbel_softmax": _functional("gumbel_softmax", LOGITS, is_random=True),
}
_ELEMENTWISE = {
    **{name: _forward(TOKENS, _named(name, TOKENS).ours) for name in "floor round sign isnan nan_to_num".split()},
    **{name: _named(name, LOGITS, is_positive=True) for name in "atan acos tan sinh log2 expm1 erfinv".split()},
    **{name: _named(name, [LOGITS, LOGITS], is_positive=True) for name in "pow atan2 remainder".split()},
    **{name: _functional(name, TOKENS) for name in "logsigmoid selu glu".split()},
    "power of a number": _row(TOKENS, lambda _, x: x**2.2, is_positive=True),
    "prelu": _functional("prelu", [IMAGE, CHANNELS]),
    "lerp": _named("lerp", [TOKENS, TOKENS], 0.1),
}
_INTEGERS = {
    "add int32": _named("add", [_integers(TOKENS, 1000)] * 2),
    "floor division by a number": _row([Integers(LOGITS, 1 << 20)], lambda _, x: x // 80),
    "remainder of int32": _named("remainder", [_integers(LOGITS, 1 << 20), _integers(LOGITS, 100, low=1)]),
    "count equal labels": _row([Integers((8, 256, 256), 21)] * 2, lambda _, x, y: (x == y).sum()),
    "logical_and": _named("logical_and", [_mask(SCORES)] * 2),
    "bitwise_xor of bytes": _named("bitwise_xor", [_integers(SCORES, 256, np.uint8)] * 2),
    "bytes to floats": _row([_integers(PICTURES, 256, np.uint8)], lambda _, x: x.float() / 255),
    "transpose bytes": _row(
        [_integers((8, 224, 224, 3), 256, np.uint8)], lambda _, x: x.permute(0, 3, 1, 2).contiguous()
    ),
    "floats to int32": _row(TOKENS, lambda _, x: (x * 100).int()),
    "floats to int64": _row(TOKENS, lambda _, x: (x * 100).long()),
}

ROWS = {name: Row(**vars(operator)) for name, operator in OPERATORS.items()}
for _name, _work in {
    "matmul": 1024 * 768 * 768,
    "dense": 1024 * 768 * 768,
    "scores": 96 * 128 * 128 * 64,
    "bmm": 96 * 128 * 128 * 64,
    "conv 3x3": math.prod(PLANE) * 128 * 9,
    "conv 1x1": math.prod(PLANE) * 256,
    "conv 7x7, stride 2": 8 * 112 * 112 * 64 * 3 * 49,
    "depthwise conv": math.prod(PLANE) * 9,
}.items():
    ROWS[_name] = replace(ROWS[_name], multiply_adds=_work)
for _name in ("embedding", "gather_elements"):
    ROWS[_name] = replace(ROWS[_name], reads_part=True)
ROWS |= _SORTS | _SELECTIONS | _COPIES | _IMAGES | _PRODUCTS | _TOTALS | _NORMALISATIONS | _LOSSES | _RANDOM
ROWS |= _ELEMENTWISE | {name: replace(row, has_gradient=False) for name, row in _INTEGERS.items()}
for _dtype, _names in {
    "float16": ("add", "gelu", "softmax", "sum of rows", "transpose a matrix"),
    "bfloat16": ("mul", "silu", "layer_norm", "concat", "embedding", "topk"),
}.items():
    ROWS |= {f"{name} in {_dtype}": replace(ROWS[name], dtype=_dtype, has_gradient=False) for name in _names}
