"""Each row runs eagerly, compiled, and compiled with symbolic sizes, against an independent reference."""

import numpy as np
import pytest
from scipy import special
from support import sample
from table import Case, table_test

import sporec as ms
from sporec import nn, ops
from sporec import numpy as mnp

X, Y, ROW, CUBE = sample((5, 37)), sample((5, 37), seed=1), sample((37,)), sample((3, 19, 21))
POSITIVE, UNIT = np.abs(X) + np.float32(0.1), np.tanh(X)
A, B = sample((5, 37), "int32"), sample((5, 37), "int32", seed=1)
NONZERO, MASK = np.where(B == 0, 3, B).astype("int32"), X > 0
IMAGE, ODD = sample((2, 3, 9, 38)), np.array([0, -0.0, np.nan, np.inf, -np.inf, 1.5], "float32")
DIVISIONS = "floor_divide", "remainder", "fmod"
INDEX = np.array([[4, 0], [-1, 2]])


def case(name, function, reference, *args, symbolic=True):
    return Case(name, function, reference, args or (X,), symbolic)


def named(names, module, *args):
    pairs = (name.partition(":") for name in names.split())
    return [case(ours, getattr(ops, ours), getattr(module, theirs or ours), *args) for ours, _, theirs in pairs]


def same(name, function, *args, **how):
    """A row whose code means the same for NumPy arrays."""
    return case(name, function, function, *args, **how)


SCATTERS = {"Update": lambda old, new: new, "Add": np.add, "Sub": np.subtract, "Mul": np.multiply}
SCATTERS |= {"Max": np.maximum, "Min": np.minimum}


def scattered(x, index, rows, combine):
    x = x.copy()
    for at in np.ndindex(index.shape):
        x[index[at]] = combine(x[index[at]], rows[at])
    return x


def pool(x, reduce, size, stride, pad=((0, 0), (0, 0))):
    x = np.pad(x, ((0, 0), (0, 0), *pad), constant_values=np.nan)
    rows, columns = (range(0, n - size + 1, stride) for n in x.shape[2:])
    cells = [[reduce(x[:, :, r : r + size, c : c + size], axis=(2, 3)) for c in columns] for r in rows]
    return np.array(cells).transpose(2, 3, 0, 1)


def normalised(x, axes, eps):
    return (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + np.float32(eps))


def assigned(key):
    def function(x, value):
        x = x.copy()
        x[key] = value
        return x

    return function


def tanh_gelu(x):
    return 0.5 * x * (1 + np.tanh(0.7978845608028654 * (x + 0.044715 * x**3)))


CASES = [
    *named("exp expm1 sin cos tan atan:arctan sinh cosh tanh asinh:arcsinh floor ceil trunc rint", np),
    *named("neg:negative abs square sign round", np),
    *named("log log1p log2 log10 sqrt reciprocal", np, POSITIVE),
    *named("asin:arcsin acos:arccos atanh:arctanh", np, UNIT),
    *named("acosh:arccosh", np, POSITIVE + 1),
    *named("erf erfc sigmoid:expit", special),
    *named("isnan isinf isfinite sign", np, ODD),
    *named("add sub:subtract mul:multiply div:divide maximum minimum atan2:arctan2", np, X, ROW),
    *named("floor_divide remainder fmod", np, X, Y),
    *named("floor_divide remainder fmod bitwise_and bitwise_or bitwise_xor", np, A, NONZERO),
    *named("equal not_equal less less_equal greater greater_equal logical_and logical_or logical_xor", np, A, B),
    *named("maximum minimum equal less", np, ODD[:, None], ODD),
    *named("bitwise_left_shift:left_shift bitwise_right_shift:right_shift", np, A, B * 5),
    *named("invert logical_not abs", np, A),
    *named("pow:power", np, POSITIVE, Y),
    *named("pow:power", np, A, np.abs(B)),
    *named("where", np, MASK, X, ROW),
    *named("zeros_like ones_like", np),
    same("operators", lambda x, y: (x + 1, 2 - x, x * y, 3 / x, -x, abs(x), x**2, x**3, 2**x, x >= y), X, Y),
    case("rsqrt", ops.rsqrt, lambda x: x**-0.5, POSITIVE),
    case("int division", lambda a, b: a / b, lambda a, b: (a / b).astype("f4"), A, NONZERO),
    case("truncating", ops.RealDiv(), lambda a, b: np.trunc(a / b).astype("i4"), A, NONZERO),
    case("clamp", lambda x: ops.clamp(x, -0.5, 0.5), lambda x: x.clip(-0.5, 0.5)),
    case("masked_fill", lambda x, m: x.masked_fill(m, 2.0), lambda x, m: np.where(m, np.float32(2), x), X, MASK),
    case("cast", lambda x: ops.Cast()(x * 9, ms.int8), lambda x: (x * 9).astype("int8")),
    case("relu", ops.relu, lambda x: np.maximum(x, 0), ODD),
    case("relu6", ops.relu6, lambda x: x.clip(0, 6), X * 5),
    case("leaky_relu", ops.leaky_relu, lambda x: np.maximum(x, x * 0.2)),
    case("elu", ops.elu, lambda x: np.where(x > 0, x, np.expm1(x))),
    case("silu", ops.silu, lambda x: x * special.expit(x)),
    case("softplus", ops.softplus, lambda x: np.logaddexp(x, 0), X * 20),
    case("gelu", ops.gelu, lambda x: x * special.ndtr(x)),
    case("GELU", nn.GELU(), tanh_gelu, X * 4),
    # Shapes
    same("reshape", lambda x: x.reshape(-1, 7) * 2, CUBE),
    same("reshaped transpose", lambda x: x.transpose(2, 0, 1).reshape(7, -1) + 1, CUBE),
    same("transpose", lambda x, y: x.T + y.T, X, Y),
    same("swapaxes", lambda x: x.swapaxes(0, 2) * 2, CUBE),
    case("expand_dims", lambda x: ops.ExpandDims()(x, -1), lambda x: x[..., None]),
    case("squeeze", lambda x: ops.Squeeze(1)(x * 2), lambda x: x[:, 0] * 2, X[:, None]),
    case("flatten", nn.Flatten(), lambda x: x.reshape(3, -1), CUBE),
    case("broadcast_to", lambda x: ops.broadcast_to(x, (4, -1)), lambda x: np.broadcast_to(x, (4, 37)), ROW),
    case("tile", lambda x: ops.tile(x, (2, 1, 3)), lambda x: np.tile(x, (2, 1, 3))),
    case("flip", lambda x: ops.flip(x, (0, 1)), np.flip),
    case("concat", lambda x, y: ops.Concat(1)((x, y * 2, x)) + 1, lambda x, y: np.hstack((x, y * 2, x)) + 1, X, Y),
    case("concat empty", lambda x, y: ops.concat([x, y]), lambda x, y: y, X[:0], Y),
    case("stack", lambda x, y: ops.stack([x, y], -1), lambda x, y: np.stack([x, y], -1), X, Y),
    case("split", lambda x: ops.split(x * 2, [7, 30], 1), lambda x: (x[:, :7] * 2, x[:, 7:] * 2)),
    case("Split", ops.Split(2, 3), lambda x: tuple(np.split(x, 3, 2)), CUBE),
    case("chunk", lambda x: x.chunk(2), lambda x: (x[:3], x[3:]), symbolic=False),
    case("unstack", ops.unstack, tuple, symbolic=False),
    case("Slice", lambda x: ops.Slice()(x, (1, 2), (3, -1)) + 0, lambda x: x[1:4, 2:]),
    case("StridedSlice", lambda x: ops.StridedSlice(2, 2, 0, 0, 1)(x, (1, 0), (2, 0), (1, -2)), lambda x: x[1, ::-2]),
    case("arange", lambda x: ops.arange(1, x.shape[1], 3), lambda x: np.arange(1, 37, 3)),
    case("eye", lambda x: ops.eye(*x.shape), lambda x: np.eye(5, 37, dtype="f4")),
    case("full", lambda x: ops.full(x.shape, 7), lambda x: np.full(x.shape, 7)),
    # Indexing
    same("slices", lambda x: (x[1:, ::2] * 2, x[-2] * 2, x[::-1, 30:3:-3] * 2, x[None, ..., -40:50:7] * 2, x[9:] * 2)),
    same("difference", lambda x: x[:, 1:] - x[:, :-1]),
    same("tensor index", lambda x, i: (x[i], x[:, i], x[i, i], x[i[0, 0]]), X, INDEX),
    same("separated indices", lambda x, i: (x[1, :, i], x[:, 1, i], x[[0, 2], None, [1, 3]]), CUBE, INDEX),
    *(
        case(
            f"Scatter{name}",
            lambda x, i, rows, name=name: getattr(ops, f"Scatter{name}")()(x.copy(), i, rows),
            lambda x, i, rows, combine=combine: scattered(x, i, rows, combine),
            X,
            INDEX,
            sample((2, 2, 37)),
        )
        for name, combine in SCATTERS.items()
    ),
    case("Norm", nn.layer.Norm(1, True), lambda x: np.linalg.norm(x, axis=1, keepdims=True)),
    *(
        case(
            f"Lamb {scale}",
            lambda w, g: ops.Lamb()(w.copy(), g * 0, g * 0, 0.1, 0.5, 0.75, 0.0, 0.0, 1, g),
            lambda w, g: w - 0.1 * min(np.sqrt(np.mean(w * w)), 10) * np.sign(g),  # the first step has a length of 1
            X * scale,
            Y,
        )
        for scale in (2, 50)
    ),
    case("numpy dot", lambda x, y: mnp.dot(x, y), np.dot, X[:, :19], CUBE),
    case("numpy vectors", lambda x: mnp.dot(x, x) * mnp.dot(x[0], x), lambda x: x @ x * x[0] * x, ROW),
    case("numpy stack", lambda x, y: mnp.stack([x, y], 1), lambda x, y: np.stack([x, y], 1), X, Y),
    case("numpy concatenate", lambda x, y: mnp.concatenate([x, y], None), lambda x, y: np.append(x, y), X, Y),
    case(
        "numpy creation",
        lambda x: (mnp.arange(1, 7, 2), mnp.array([1, 2], ndmin=2), mnp.matmul(mnp.ones(5) + mnp.zeros(5), x)),
        lambda x: (np.int32([1, 3, 5]), np.int32([[1, 2]]), x.sum(0)),
    ),
    case("gather", lambda x, i: ops.Gather()(x, i, 1), lambda x, i: x.take(i, 1), CUBE, INDEX),
    case("batch gather", lambda x, i: ops.gather(x, i, 1, 1), lambda x, i: np.take_along_axis(x, i, 1), X, A),
    case("gather_elements", lambda x, i: x.gather_elements(1, i), lambda x, i: np.take_along_axis(x, i, 1), X, A),
    same("assign a row", assigned(2), X, ROW),
    same("assign a slice", assigned(np.s_[::2, 30:2:-3]), X, ROW[:10]),
    same("assign repeated indices", assigned([3, 0, 3]), X, Y[:3]),
    same("assign columns", assigned(np.s_[:, [5, -1]]), X, Y[:, :2]),
    same("assign by mask", lambda x: assigned(x > 0)(x, 0)),
    # Reductions
    *(
        same(f"{name} {axis}", lambda x, name=name, axis=axis: getattr(x, name)(axis=axis), CUBE)
        for name in ("sum", "max", "mean")
        for axis in (None, 0, 1, -1, (0, 2))
    ),
    same("min and prod", lambda x: (x.min(axis=1, keepdims=True), x.prod(axis=0))),
    same("all and any", lambda m: (m.all(axis=0), m.any(axis=1), m.any(), m.sum(axis=1)), MASK),
    same("var and std", lambda x: (x.var(axis=1), x.std(axis=0, ddof=1))),
    same("argmax", lambda a: (a.argmax(axis=1), a.argmin(axis=0), a.argmax()), A),
    same("NaN wins", lambda x: (x.max(), x.min(), x.argmax(), x.sum()), ODD),
    same("empty sum", lambda x: (x.sum(axis=0), x.sum(axis=1), x.prod(), x * 2), X[:0]),
    case("max with indices", lambda x: x.max(1), lambda x: (x.max(1), x.argmax(1))),
    case("ReduceSum", lambda a: ops.ReduceSum(True)(a, 0), lambda a: a.sum(0, "i4", keepdims=True), A),
    case("logsumexp", lambda x: ops.logsumexp(x, 1), lambda x: special.logsumexp(x, 1), X * 100),
    case("softmax", ops.softmax, lambda x: special.softmax(x, -1), X * 30),
    case("softmax columns", nn.Softmax(1), lambda x: special.softmax(x, 1), CUBE),
    case("softmax empty", ops.softmax, lambda x: x, X[:, :0]),
    case("log_softmax", ops.log_softmax, lambda x: special.log_softmax(x, -1), X * 30),
    case("layer_norm", lambda x, g: ops.layer_norm(x, 37, g, g), lambda x, g: normalised(x, 1, 1e-5) * g + g, X, ROW),
    case("LayerNorm", nn.LayerNorm((21,), 1), lambda x: normalised(x, (1, 2), 1e-7), CUBE),
    # Pooling
    case("MaxPool2d", nn.MaxPool2d(2, 2), lambda x: pool(x, np.max, 2, 2), IMAGE),
    case("MaxPool same", ops.MaxPool(3, 2, "same"), lambda x: pool(x, np.nanmax, 3, 2, ((1, 1), (0, 1))), IMAGE),
    case("AvgPool same", ops.AvgPool(3, 2, "same"), lambda x: pool(x, np.nanmean, 3, 2, ((1, 1), (0, 1))), IMAGE),
    case("AvgPool2d", nn.AvgPool2d(3, 1, "pad", 1), lambda x: pool(x, np.nansum, 3, 1, ((1, 1),) * 2) / 9, IMAGE),
    case(
        "ceil_mode",
        lambda x: ops.max_pool2d(x, 2, ceil_mode=True),
        lambda x: pool(x, np.nanmax, 2, 2, ((0, 1), (0, 0))),
        IMAGE,
    ),
    case(
        "pool indices",
        lambda x: x.reshape(2, 3, -1).gather_elements(2, ops.max_pool2d(x, 3, 2, 1, 1, True)[1].reshape(2, 3, -1)),
        lambda x: pool(x, np.nanmax, 3, 2, ((1, 1),) * 2).reshape(2, 3, -1),
        IMAGE,
    ),
    case(
        "NHWC",
        nn.MaxPool2d(2, 1, data_format="NHWC"),
        lambda x: pool(x.transpose(0, 3, 1, 2), np.max, 2, 1).transpose(0, 2, 3, 1),
        IMAGE,
    ),
    case("AvgPool1d", nn.AvgPool1d(3, 3), lambda x: x.reshape(3, 19, 7, 3).mean(-1), CUBE),
]


for row in CASES:  # the divisions have tiny divisors, and so jump everywhere
    row.smooth = row.name not in ("eye", *DIVISIONS) and not any(np.shares_memory(x, ODD) for x in row.args)

test_table = table_test(CASES)


@pytest.mark.parametrize(
    ("left", "right", "want"),
    [
        (ms.int32, ms.float16, ms.float16),
        (ms.int64, ms.float32, ms.float32),
        (ms.uint8, ms.int8, ms.int16),
        (ms.bool_, ms.uint16, ms.uint16),
        (ms.float16, ms.float64, ms.float64),
        (ms.float16, 0.5, ms.float16),
        (ms.int8, 2, ms.int8),
        (ms.int8, 0.5, ms.float32),
        (ms.bool_, 2, ms.int64),
    ],
)
def test_promotion(left, right, want):
    other = right if isinstance(right, int | float) else ms.Tensor([1], right)
    assert (ms.Tensor([1], left) * other).dtype is want


@pytest.mark.parametrize("run", [lambda f: f, ms.jit], ids=["eager", "compiled"])
def test_results_that_hardware_leaves_undefined(run):
    a, lowest = ms.Tensor([7, -7, -(2**31)], ms.int32), -(2**31)
    results = run(lambda a, zero: (a // zero, a % zero, a // (zero - 1), a ** (zero - 1)))(a, a * 0)
    assert [r.tolist() for r in results] == [[0, 0, 0], [0, 0, 0], [-7, 7, lowest], [0, 0, 0]]
    wild = ms.Tensor([1e20, -1e20, np.nan, 300.7, -3.2])
    results = run(lambda x: (x.astype(ms.int32), x.astype(ms.uint8), x.astype(ms.uint64)))(wild)
    assert results[0].tolist() == [2**31 - 1, lowest, 0, 300, -3]
    assert results[1].tolist() == [255, 0, 0, 44, 253]
    assert results[2].tolist() == [2**64 - 1, 2**63, 0, 300, 2**64 - 3]
    assert run(lambda x: x > -1)(ms.Tensor([0, 255], ms.uint8)).tolist() == [True, True]
