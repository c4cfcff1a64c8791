"""Operators that make, pad, cut and rearrange tensors."""

import itertools
import math

import numpy as np
import pytest
import scipy.linalg
import scipy.signal
from support import assert_compiles_like_eager, assert_same, sample
from table import case, same, table_test

import sporec as ms
from sporec import nn, ops
from sporec.ops.operations import _grad_ops, array_ops

V, X, CUBE, IMAGE = sample((5,)), sample((4, 6)), sample((3, 4, 5)), sample((2, 8, 4, 6))
COUNTS = np.array([2, 0, 3, 1])


def like_numpy(name, call, *args, **how):
    """A row for a call that reads the same with `ops` and with `np`."""
    return case(name, lambda *xs: call(ops, *xs), lambda *xs: call(np, *xs), *args, **how)


def pad_last(x, *margins, **how):
    return np.pad(x, [(0, 0)] * (x.ndim - len(margins)) + list(margins), **how)


def folded_back(dy, shape, *margins, mode):
    """Each element of `dy`, added to the place that padding would have copied it from."""
    sources = pad_last(np.arange(math.prod(shape)).reshape(shape), *margins, mode=mode)
    return np.bincount(sources.ravel(), dy.ravel()).reshape(shape).astype(dy.dtype)


def written(x, key, value):
    x = x.copy()
    x[key] = value
    return x


def reversed_heads(x, lengths):
    return np.stack([np.r_[row[:length][::-1], row[length:]] for row, length in zip(x, lengths, strict=True)])


def phases(x, rows=2, columns=2):
    """For each place within a block, the image that it makes."""
    return [x[..., i::rows, j::columns] for i in range(rows) for j in range(columns)]


def interleaved(parts, rows=2, columns=2):
    *lead, height, width = parts[0].shape
    whole = np.zeros((*lead, height * rows, width * columns), parts[0].dtype)
    for view, part in zip(phases(whole, rows, columns), parts, strict=True):
        view[...] = part
    return whole


def band_of(x, low, high, fill=0, right=(True, False)):
    diagonals = {k: np.diagonal(x, k, -2, -1) for k in range(high, low - 1, -1)}
    gaps = {k: max(d.shape[-1] for d in diagonals.values()) - d.shape[-1] for k, d in diagonals.items()}
    margins = {k: (gap, 0) if right[k < 0] else (0, gap) for k, gap in gaps.items()}
    return np.stack([pad_last(d, margins[k], constant_values=fill) for k, d in diagonals.items()], -2)


def in_band(x, low, high, rest=0):
    return np.where(np.triu(np.tril(np.ones(x.shape[-2:], bool), high), low), x, np.asarray(rest, x.dtype))


def window(name, length, periodic=True):
    return scipy.signal.get_window(name, length, periodic).astype("float32")


def i32(value):
    return ms.Tensor(value, ms.int32)


MOVING = [
    like_numpy("moveaxis", lambda m, x: m.moveaxis(x, (0, -1), (1, 0)), CUBE),
    like_numpy("roll", lambda m, x: (m.roll(x, (1, -7), (0, 2)), m.roll(x, 3)), CUBE),
    case("Roll", lambda x: (ops.Roll(2, 1)(x), nn.Roll(2, 1)(x)), lambda x: (np.roll(x, 2, 1),) * 2, X),
    like_numpy("flips", lambda m, x: (m.fliplr(x), m.flipud(x)), CUBE),
    case("reverse", lambda x: (ops.ReverseV2([0, 2])(x), x.reverse([0, 2])), lambda x: (x[::-1, :, ::-1],) * 2, CUBE),
    like_numpy("rot90", lambda m, x: tuple(m.rot90(x, k, (2, 0)) for k in (-1, 0, 1, 2)), CUBE),
    case("ReverseSequence", lambda x, n: ops.ReverseSequence(1)(x, n), reversed_heads, X, COUNTS * 2),
    case(
        "repeat_interleave",
        lambda x, n: (ops.repeat_interleave(x, n, 0), x.repeat_interleave(2), ops.repeat_elements(x, 3, 1)),
        lambda x, n: (x.repeat(n, 0), x.repeat(2), x.repeat(3, 1)),
        X,
        COUNTS,
    ),
    case("repeat", lambda x: x.repeat(2, 1, 3), lambda x: np.tile(x, (2, 1, 3)), X),
    like_numpy("atleast", lambda m, x: (m.atleast_1d(x[0]), m.atleast_2d(x), m.atleast_3d(x)), V),
    like_numpy("stacks", lambda m, x: (m.hstack([x, x]), m.vstack([x, -x]), m.dstack([x, -x])), X),
    like_numpy("column_stack", lambda m, x: m.column_stack([x[:, 0], x]), X),
    case("ParallelConcat", lambda x: ops.ParallelConcat()((x[:1], x[2:3])), lambda x: x[::2], X),
    case(
        "ConcatOffset",
        lambda x: _grad_ops.ConcatOffset(3, 1)((x, x[:, :2], x)),
        lambda x: np.array([[0, 0], [0, 6], [0, 8]]),
        X,
    ),
    case(
        "tensor_split",
        lambda x: (*ops.tensor_split(x, 4, 1), *x.tensor_split([1, -1, 9])),
        lambda x: (*np.array_split(x, 4, 1), *np.array_split(x, [1, -1, 9])),
        X,
    ),
    like_numpy("splits", lambda m, x: (*m.vsplit(x, 3), *m.hsplit(x, 2), *m.dsplit(x, [2])), CUBE),
    case("SplitV", lambda x: ops.SplitV([1, -1, 2], 1, 3)(x), lambda x: (x[:, :1], x[:, 1:4], x[:, 4:]), X),
    like_numpy("meshgrid", lambda m, a, b: tuple(m.meshgrid(a, b, a[:2])), V, X[0]),
    case(
        "Meshgrid",
        lambda *v: ops.Meshgrid("ij")(v) + ops.meshgrid(v, "ij"),
        lambda *v: tuple(np.meshgrid(*v, indexing="ij")) * 2,
        V,
        X[0],
    ),
    case(
        "views",
        lambda x: (x.mT, x[0].t(), x.select(1, -1), x.unflatten(1, (2, -1)), array_ops.Unsqueeze(1)(x)),
        lambda x: (x.swapaxes(1, 2), x[0].T, x[:, -1], x.reshape(3, 2, 2, 5), x[:, None]),
        CUBE,
    ),
    case(
        "expand",
        lambda x, y: (x[:1].expand(2, 3, -1), x[0].expand_as(y), ops.view_as(y, y.T), y.sum_to_size(4, 1)),
        lambda x, y: (np.tile(x[0], (2, 3, 1)), np.tile(x[0], (4, 1)), y.reshape(6, 4), y.sum(1, keepdims=True)),
        X,
        X,
    ),
    case(
        "copies",
        lambda x: (*ops.IdentityN()([x, -x]), x.T.contiguous(), x.msort()),
        lambda x: (x, -x, x.T, np.sort(x, 0)),
        X,
    ),
    case("Unstack", lambda x: ops.Unstack(1, 4)(x), lambda x: tuple(x.swapaxes(0, 1)), CUBE),
    case("to", lambda x: (x.to(ms.int8), x.type(ms.int8)), lambda x: (x.astype("int8"),) * 2, X * 9, smooth=False),
    case(
        "ConjugateTranspose",
        lambda z: ops.ConjugateTranspose()(z, (1, 0)),
        lambda z: z.conj().T,
        (X + 2j * X).astype("complex64"),
    ),
    case(
        "pixel shuffles",
        lambda x: (nn.PixelShuffle(2)(x), nn.PixelUnshuffle(2)(x)),
        lambda x: (interleaved([x[:, at::4] for at in range(4)]), np.stack(phases(x), 2).reshape(2, 32, 2, 3)),
        IMAGE,
    ),
    case(
        "depth and space",
        lambda x: (ops.DepthToSpace(2)(x), ops.SpaceToDepth(2)(x)),
        lambda x: (interleaved(np.split(x, 4, 1)), np.concatenate(phases(x), 1)),
        IMAGE,
    ),
    case("channel_shuffle", lambda x: ops.channel_shuffle(x, 2), lambda x: x[:, [0, 4, 1, 5, 2, 6, 3, 7]], IMAGE),
    case(
        "space to batch",
        lambda x: (ops.SpaceToBatchND([3, 2], [[1, 1], [0, 2]])(x), ops.SpaceToBatch(2, [[0, 0], [0, 0]])(x)),
        lambda x: (np.concatenate(phases(pad_last(x, (1, 1), (0, 2)), 3)), np.concatenate(phases(x))),
        IMAGE,
    ),
    case(
        "batch to space",
        lambda x: (ops.batch_to_space_nd(x, [4, 2], [[1, 2], [0, 1]]), ops.BatchToSpace(2, [[0, 0], [0, 0]])(x)),
        lambda x: (interleaved(np.split(x, 8), 4)[..., 1:-2, :-1], interleaved(np.split(x, 4))),
        IMAGE.reshape(8, 2, 4, 6),
    ),
    case(
        "formats",
        lambda x: (ops.DataFormatDimMap()(x), ops.DataFormatVecPermute()(x)),
        lambda x: (np.array([1, 0, 2, 3], "int32"), x[[0, 3, 1, 2]]),
        COUNTS.astype("int32"),
    ),
]

PADDING = [
    case(
        "pad",
        lambda x: (ops.pad(x, (1, 2, -1, 3), value=1.5), ops.Pad(((1, 0), (0, 2)))(x), ops.padding(x[:, :1], 3)),
        lambda x: (
            pad_last(x[1:], (0, 3), (1, 2), constant_values=1.5),
            pad_last(x, (1, 0), (0, 2)),
            pad_last(x[:, :1], (0, 2)),
        ),
        X,
    ),
    case(
        "pad of integers",
        lambda x: ops.pad(x, [1, 2], value=7),
        lambda x: pad_last(x, (1, 2), constant_values=7),
        COUNTS,
    ),
    case("pad in pairs", lambda x: ops.pad(x, ((-1, 1), (2, 0))), lambda x: np.pad(x[1:], ((0, 1), (2, 0))), X),
    case(
        "pad modes",
        lambda x: tuple(ops.pad(x, (3, 1, 0, 2), mode) for mode in ("reflect", "replicate", "circular")),
        lambda x: tuple(pad_last(x, (0, 2), (3, 1), mode=mode) for mode in ("reflect", "edge", "wrap")),
        IMAGE,
    ),
    case(
        "PadV3",
        lambda x: ops.PadV3("edge", False)(x, ms.Tensor([1, 2, 3, 0])),
        lambda x: pad_last(x, (2, 0), (1, 3), mode="edge"),
        IMAGE,
    ),
    case(
        "mirrors",
        lambda x: (ops.MirrorPad()(x, ms.Tensor([[3, 0], [1, 2]])), nn.Pad(((4, 0), (1, 2)), "SYMMETRIC")(x)),
        lambda x: (np.pad(x, [(3, 0), (1, 2)], "reflect"), np.pad(x, [(4, 0), (1, 2)], "symmetric")),
        X,
    ),
    case(
        "pad gradients",
        lambda g: (
            _grad_ops.MirrorPadGrad("SYMMETRIC")(g[0, 0], ms.Tensor([[1, 0], [2, 1]])),
            _grad_ops.PadV3Grad("edge")(g, ms.Tensor([2, 1, 1, 0])),
        ),
        lambda g: (
            folded_back(g[0, 0], (3, 3), (1, 0), (2, 1), mode="symmetric"),
            folded_back(g, (2, 8, 3, 3), (1, 0), (2, 1), mode="edge"),
        ),
        IMAGE,
    ),
    case(
        "slice gradients",
        lambda g, x: (
            _grad_ops.SliceGrad()(g, x, (1, 2), (2, 3)),
            _grad_ops.StridedSliceGrad()(g, (4, 6), (3, 0), (0, 6), (-2, 2)),
            _grad_ops.FlattenGrad()(g, (2, 1, 3)),
        ),
        lambda g, x: (written(x * 0, np.s_[1:3, 2:5], g), written(x * 0, np.s_[3:0:-2, ::2], g), g[:, None]),
        X[:2, :3],
        X,
    ),
    case(
        "DynamicBroadcastGradientArgs",
        lambda a, b: _grad_ops.DynamicBroadcastGradientArgs()(a, b),
        lambda a, b: (np.array([1]), np.array([0, 2])),
        np.array([4, 1, 3]),
        np.array([2, 1]),
        symbolic=False,
    ),
]

DIAGONALS = [
    same("diagonal", lambda x: (x.diagonal(1, 2, 0), x.diagonal(-1), x.diagonal(9)), CUBE),
    case(
        "diagonal_scatter",
        lambda x, v: ops.diagonal_scatter(x, v, 2),
        lambda x, v: written(x, (range(4), range(2, 6)), v),
        X,
        V[:4],
    ),
    case("diag_embed", lambda x: ops.diag_embed(x, -1), lambda x: np.stack([np.diag(row, -1) for row in x]), X),
    like_numpy("diagflat", lambda m, x: (m.diagflat(x, 1), m.diag(x[0])), X[:2, :3]),
    case("diag method", lambda x: (x.diag(1), x[0].diag(-1)), lambda x: (np.diag(x, 1), np.diag(x[0], -1)), X),
    case("DiagPart", lambda x: ops.DiagPart()(x), lambda x: np.einsum("ijij->ij", x), sample((2, 3, 2, 3))),
    case("triangles", lambda x: (nn.Tril()(x, 1), nn.Triu()(x, -1)), lambda x: (np.tril(x, 1), np.triu(x, -1)), CUBE),
    case(
        "matrix_diag_part",
        lambda x: (
            ops.matrix_diag_part(x, i32([-2, 3]), ms.Tensor(9, x.dtype)),
            ops.MatrixDiagPartV3("LEFT_RIGHT")(x, i32([-1, 2]), ms.Tensor(0, x.dtype)),
        ),
        lambda x: (band_of(x, -2, 3, 9), band_of(x, -1, 2, right=(False, True))),
        CUBE,
    ),
    case(
        "matrix_diag",
        lambda band: ops.matrix_diag(band, i32([-2, 3]), i32(4), i32(5), ms.Tensor(7, band.dtype)),
        lambda _: in_band(CUBE, -2, 3, 7),
        band_of(CUBE, -2, 3),
    ),
    case(
        "matrix_set_diag",
        lambda x, band: ops.matrix_set_diag(x, band, i32([-1, 2]), "RIGHT_RIGHT"),
        lambda x, _: in_band(CUBE, -1, 2, x),
        -CUBE,
        band_of(CUBE, -1, 2, right=(True, True)),
    ),
    case(
        "diagonal layers",
        lambda x: (nn.MatrixDiag()(x[0]), nn.MatrixDiagPart()(x), nn.MatrixSetDiag()(x, x[:, 0])),
        lambda x: (np.diag(x[0]), np.diag(x), written(x, (range(4), range(4)), x[:, 0])),
        X,
    ),
    case("matrix_band_part", lambda x: ops.matrix_band_part(x, 1, -1), lambda x: np.triu(x, -1), CUBE),
    case("block_diag", ops.block_diag, scipy.linalg.block_diag, X, V, X[:1, :2]),
]

MAKING = [
    case(
        "triangle indices",
        lambda: (ops.tril_indices(4, 3, -1), ops.TriuIndices(3, 5, 1)()),
        lambda: (np.array(np.tril_indices(4, -1, 3)), np.array(np.triu_indices(3, 1, 5), "int32")),
    ),
    case(
        "sequence_mask",
        lambda n: (ops.sequence_mask(n), ops.sequence_mask(n, 5)),
        lambda n: (np.arange(3) < n[:, None], np.arange(5) < n[:, None]),
        COUNTS,
    ),
    case(
        "UnravelIndex",
        lambda at, shape: ops.UnravelIndex()(at, shape),
        lambda at, shape: np.array(np.unravel_index(at, shape)),
        COUNTS * 7,
        np.array([2, 4, 3]),
    ),
    case(
        "RaggedRange",
        lambda *bounds: ops.RaggedRange(ms.int64)(*bounds),
        lambda *_: (np.array([0, 3, 3, 5]), np.array([2, 4, 6, 5, 2])),
        np.array([2, 8, 5]),
        np.array([7, 1, 0]),
        np.array([2, 1, -3]),
    ),
    case("cartesian_prod", ops.cartesian_prod, lambda *v: np.array(list(itertools.product(*v))), V, X[0]),
    case(
        "combinations",
        lambda x: (ops.combinations(x, 3), ops.combinations(x, 2, True)),
        lambda x: (
            np.array(list(itertools.combinations(x, 3))),
            np.array(list(itertools.combinations_with_replacement(x, 2))),
        ),
        V,
        symbolic=False,
    ),
    case(
        "windows",
        lambda n: (ops.bartlett_window(n), ops.BlackmanWindow(False)(n), ops.HammingWindow()(n)),
        lambda n: (window("bartlett", 7), window("blackman", 7, False), window("hamming", 7)),
        np.array(7),
    ),
    case(
        "more windows",
        lambda: (ops.hann_window(6), ops.hann_window(1), ops.kaiser_window(6, False, 3.0)),
        lambda: (np.hanning(7)[:-1], np.ones(1), np.kaiser(6, 3)),
    ),
    case(
        "range of float32",
        lambda step: ops.range(step * 0, step * 0 + 1, step),
        lambda step: np.arange(100, dtype="float32") * step,
        np.array(0.01, "float32"),
        smooth=False,
    ),
    case(
        "from numbers",
        lambda: (
            ops.ScalarToTensor()(2),
            ops.TupleToArray()((1, 2)),
            ops.FillV2()((2,), i32(3)),
            ops.LogSpace(2)(i32(0).float(), i32(2).float()),
        ),
        lambda: (
            np.array(2, "float32"),
            np.array([1, 2], "int32"),
            np.array([3, 3], "int32"),
            np.array([1, 100], "float32"),
        ),
    ),
    case(
        "ranges",
        lambda: (nn.Range(1, 8, 2)(), ops.logspace(0.0, 3.0, 4, 2), ops.range(5, 0, -2)),
        lambda: (np.arange(1, 8, 2, "int32"), np.array([1, 2, 4, 8], "float32"), np.array([5, 3, 1])),
    ),
]

test_table = table_test(MOVING + PADDING + DIAGONALS + MAKING)


@pytest.mark.parametrize("axes", [1, 2, 3])
@pytest.mark.parametrize(
    ("kind", "mode"), [("Constant", "constant"), ("Reflection", "reflect"), ("Replication", "edge")]
)
def test_padding_layers(kind, mode, axes):
    value, how = ([2.5], {"constant_values": 2.5}) if mode == "constant" else ([], {})
    layer, margins = getattr(nn, f"{kind}Pad{axes}d"), [(0, 1), (2, 0), (1, 3)][-axes:]
    widths = tuple(width for pair in reversed(margins) for width in pair)
    assert_same(layer(widths, *value)(ms.Tensor(IMAGE)), pad_last(IMAGE, *margins, mode=mode, **how))
    assert_same(layer(1, *value)(ms.Tensor(IMAGE)), pad_last(IMAGE, *[(1, 1)] * axes, mode=mode, **how))


def test_margins_that_are_known_only_at_run_time():
    def function(x, margins):
        return ops.pad(x, margins, value=3.0), ops.pad(x, margins, "reflect")

    compiled = assert_compiles_like_eager(function, (X, np.array([2, 1])), (X, np.array([-1, 5])))
    with pytest.raises(ValueError, match="too wide"):
        compiled(ms.Tensor(X), ms.Tensor([6, 0]))


def test_facts_and_plain_numbers():
    def function(x):
        facts = ops.is_tensor(x), ms.is_tensor(1), x.is_floating_point(), x.is_signed(), ops.is_nonzero(x[0, 0])
        sizes = ops.numel(x), ops.shape_mul(x.shape), ops.tuple_len(x.shape), ops.scalar_floordiv(x.shape[1], 4)
        return facts, sizes, ops.scalar_cast(2.7, ms.int32), ops.InvertPermutation()(ops.make_tuple(2, 0, 1))

    for run in (function, ms.jit(function)):
        assert run(ms.Tensor(X)) == ((True, False, True, True, True), (24, 24, 2, 1), 2, (1, 2, 0))
    assert ops.TensorToTuple()(ms.Tensor(COUNTS)) == (2, 0, 3, 1)
    names = "add sub mul div floordiv mod pow eq ne lt le gt ge".split()
    assert [getattr(ops, f"scalar_{name}")(7, 2) for name in names] == [9, 5, 14, 3.5, 3, 1, 49, 0, 1, 0, 0, 1, 1]


def test_a_python_function_is_listed_as_a_fallback():
    doubled = ops.PyFunc(lambda x: x * 2, [ms.float32], [(5,)], [ms.float32], [(5,)])
    compiled = ms.jit(lambda x: doubled((x + 1,))[0])
    assert_same(compiled(ms.Tensor(V)), (V + 1) * 2)
    assert len(ms.explain(compiled, ms.Tensor(V)).fallbacks) == 1


def test_a_tensor_array_grows_and_fills_its_gaps():
    items = nn.TensorArray(ms.float32, (5,))
    items.write(2, ms.Tensor(V))
    items.write(0, ms.Tensor(-V))
    assert_same(items.stack(), np.stack([-V, V * 0, V]))
    assert_same(items.read(2), V)
    items.clear()
    assert items.size() == 0
    with pytest.raises(IndexError):
        nn.TensorArray(ms.float32, (5,), False, 2).write(2, ms.Tensor(V))


BAD_CALLS = [
    (ValueError, "shift for each", lambda x: ops.roll(x, (1, 2), 0)),
    (ValueError, "one destination", lambda x: ops.movedim(x, (0, 1), 0)),
    (ValueError, "length is outside", lambda x: ops.reverse_sequence(x, ms.Tensor([1, 2, 7, 0]), 1)),
    (ValueError, "negative", lambda x: ops.repeat_interleave(x, ms.Tensor([1, -1, 0, 0]), 0)),
    (ValueError, "indexing", lambda x: ops.meshgrid(x[0], x[0], indexing="yx")),
    (ValueError, "output_num", lambda x: ops.Split(0, 0)),
    (ValueError, "finite", lambda x: ops.arange(0, math.inf)),
    (ValueError, "maxlen", lambda x: ops.Range(0)),
    (ValueError, "block_size", lambda x: ops.DepthToSpace(1)),
    (ValueError, "format", lambda x: ops.DataFormatDimMap("NWHC")),
    (ValueError, "mode", lambda x: ops.MirrorPad("EDGE")),
    (ValueError, "broadcast", lambda x: x.sum_to_size(3, 1)),
    (ValueError, "in pairs", lambda x: ops.pad(x, (1, 2, 3))),
    (TypeError, "must be ints", lambda x: ops.pad(x, (1.0, 2.0))),
    (ValueError, "takes no value", lambda x: ops.pad(x, (1, 1), "reflect", 2)),
    (ValueError, "negative", lambda x: ops.Pad(((1, -1), (0, 0)))(x)),
    (ValueError, "no multiple", lambda x: ops.pixel_unshuffle(x[None], 3)),
    (ValueError, "no diagonals", lambda x: ops.matrix_diag_part(x, i32([0, 6]), ms.Tensor(0.0))),
    (ValueError, "src must have", lambda x: ops.diagonal_scatter(x, x[0])),
    (ValueError, "not a permutation", lambda x: ops.InvertPermutation()((0, 2))),
    (TypeError, "holds floats", lambda x: ops.hann_window(4, dtype=ms.int32)),
]


@pytest.mark.parametrize(("kind", "words", "call"), BAD_CALLS)
def test_bad_arguments(kind, words, call):
    with pytest.raises(kind, match=words):
        call(ms.Tensor(X))
