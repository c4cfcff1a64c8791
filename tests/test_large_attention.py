"""Attention is a single node until a back end takes it apart, also where it is spelled by hand."""

import numpy as np
import onnx
import onnxruntime
import pytest
from large_primitives import assert_decomposes, large_nodes, replayed
from scipy import special
from support import assert_compiles_like_eager, assert_same, assert_slopes, open_sizes, sample, tensors, weighed

import sporec as ms
from sporec import nn, ops
from sporec._core.passes.attention import find_attention

Q, K, V = sample((2, 4, 3, 6), "float64"), sample((2, 4, 5, 6), "float64"), sample((2, 4, 5, 7), "float64")
BIAS = sample((4, 3, 5), "float64")
KEPT = np.array([[1, 0, 1, 1, 0], [0, 0, 0, 0, 0], [1, 1, 1, 1, 1]], bool)  # the second query sees nothing
attend = ops.scaled_dot_product_attention

CALLS = {
    "plain": (attend, Q, K, V),
    "bias": (attend, Q, K, V, BIAS),
    "mask": (attend, Q, K, V, KEPT),
    "causal": (lambda q, k, v: attend(q, k, v, is_causal=True), Q, K, V),
    "grouped": (lambda q, k, v: attend(q, k, v, enable_gqa=True), Q, K[:, :2], V[:, :1]),
    "shared keys": (attend, Q, K[0, 0], V[0, 0]),
    "shared query": (attend, Q[0, 0], K, V),
    "values with more axes": (attend, Q[0], K[0], V),
    "bias with more axes": (attend, Q[0, 0], K[0, 0], V[0, 0], BIAS),
    "learned scale": (lambda q, k, v, scale: attend(q, k, v, scale=scale), Q, K, V, np.array(0.7)),
}


def attention_nodes(graph):
    return sum(node.primitive.name == "attention" for node in graph.walk())


def test_operators_and_layers_make_one_node():
    layer, x = nn.MultiheadAttention(6, 2), sample((3, 2, 6))
    assert large_nodes(attend, Q, K, V, KEPT) == {"attention": 1}
    assert large_nodes(lambda x: layer(x, x, x)[0], x) == {"attention": 1}
    assert large_nodes(ms.vmap(attend), Q, K, V) == {"attention": 1}
    assert large_nodes(ms.value_and_grad(weighed(attend), (0, 1, 2)), Q, K, V) == {"attention": 1, "softmax": 1}


def test_values_and_a_query_that_sees_nothing():
    scores = Q @ K.swapaxes(2, 3) / np.sqrt(6)
    want = special.softmax(np.where(KEPT, scores, -1e30), -1) @ V
    want[:, :, 1] = 0
    assert_same(attend(*tensors([Q, K, V, KEPT])), want)


@pytest.mark.parametrize("name", CALLS)
def test_the_decomposition_agrees_with_numpy(name):
    function, *args = CALLS[name]
    for symbolic in (False, True):
        assert_decomposes(lambda *args: (function(*args),), *args, symbolic=symbolic)


@pytest.mark.parametrize("dtypes", ["float16 float16 float16", "float32 float16 float16", "float16 float32 float64"])
def test_the_result_has_the_dtype_of_the_query(dtypes):
    args = [x.astype(dtype) for x, dtype in zip((Q, K, V), dtypes.split(), strict=True)]
    assert_same(attend(*tensors(args)), attend(*(x.double() for x in tensors(args))).astype(dtypes.split()[0]))
    assert_decomposes(lambda *args: (attend(*args),), *args)


@pytest.mark.parametrize("name", CALLS)
def test_gradients_match_finite_differences(name):
    function, *args = CALLS[name]
    positions = tuple(at for at, x in enumerate(args) if x.dtype.kind == "f")
    total = weighed(function)
    gradients, _ = replayed(lambda *args: ms.grad(total, positions)(*args), args)
    assert_slopes(total, gradients, args, positions)


def test_second_derivatives():
    total = weighed(ms.grad(weighed(lambda q, k, v: attend(q, k, v, is_causal=True) ** 2), (0, 1, 2)))
    gradients, _ = replayed(lambda q, k, v: ms.grad(total, (0, 1, 2))(q, k, v), [Q, K, V])
    assert_slopes(total, gradients, [Q, K, V], (0, 1, 2))


@pytest.mark.parametrize("name", ["bias", "mask", "grouped", "shared keys", "learned scale"])
def test_vmap_over_each_argument(name):
    function, *args = CALLS[name]
    for at, one in enumerate(args):
        batch = sample((3, *one.shape), one.dtype.name)
        mapped = ms.vmap(function, tuple(0 if other == at else None for other in range(len(args))))
        (got,), _ = replayed(mapped, [*args[:at], batch, *args[at + 1 :]])
        each = [function(*tensors([*args[:at], np.asarray(x), *args[at + 1 :]])) for x in batch]
        assert_same(got, ops.stack(each))


def test_sizes_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="equal inner sizes"):
        attend(*tensors([Q, K, V[:, :, :4]]))
    with pytest.raises(ValueError, match="4 query heads cannot share"):
        attend(*tensors([Q, K[:, :3], V[:, :3]]), enable_gqa=True)


def in_merged_heads(scores, bias, kept):
    return ops.softmax((scores.reshape(8, 3, 5) * 0.5).reshape(2, 4, 3, 5) + bias)


# From the scores to the weights.
SPELLINGS = {
    "bare": lambda scores, bias, kept: ops.softmax(scores),
    "scaled": lambda scores, bias, kept: ops.softmax(0.5 * scores),
    "divided": lambda scores, bias, kept: ops.softmax(bias + scores / 3),
    "penalty": lambda scores, bias, kept: ops.softmax(scores - bias),
    "where": lambda scores, bias, kept: ops.softmax(ops.where(kept, scores * 0.5 + bias, -np.inf)),
    "masked_fill": lambda scores, bias, kept: ops.softmax(scores.masked_fill(~kept, -1e4)),
    "softmax in float32": lambda scores, bias, kept: ops.softmax(scores.float() * 0.5).astype(scores.dtype),
    "merged heads": in_merged_heads,
}
OTHER_WORK = {
    "softmax over the queries": lambda scores, bias, kept: ops.softmax(scores, 2),
    "no softmax": lambda scores, bias, kept: scores * ops.softmax(bias),
    "negated scores": lambda scores, bias, kept: ops.softmax(bias - scores),
    "scores read twice": lambda scores, bias, kept: ops.softmax(scores + scores.mean()),
}


def by_hand(weigh):
    return lambda q, k, v, bias, kept: weigh(q @ k.swapaxes(-1, -2), bias, kept) @ v


@pytest.mark.parametrize("dtype", ["float32", "float16"])
@pytest.mark.parametrize("name", [*SPELLINGS, *OTHER_WORK])
def test_attention_spelled_by_hand_is_found(name, dtype):
    function = by_hand((SPELLINGS | OTHER_WORK)[name])
    args = [*(x.astype(dtype) for x in (Q, K, V, BIAS)), KEPT]
    (got,), graph = replayed(function, args, find_attention)
    assert attention_nodes(graph) == (name in SPELLINGS)
    assert_same(got, function(*tensors(args)))


def with_own_softmax(scores, bias, kept):
    grown = ops.exp(scores - scores.max(-1, keepdims=True))
    return grown / grown.sum(-1, keepdims=True)


FUSED = {
    "operator": lambda q, k, v, bias, kept: attend(q, k, v, kept),
    "by hand": by_hand(SPELLINGS["where"]),
    "capped scores": by_hand(lambda scores, bias, kept: ops.softmax(ops.tanh(scores / 3) * 3 + bias)),
    "masked weights": by_hand(lambda scores, bias, kept: ops.softmax(scores) * kept),
    "own softmax": by_hand(with_own_softmax),
}


@pytest.mark.cpu_only
@pytest.mark.parametrize("name", FUSED)
def test_one_kernel_has_both_products(name):
    query, key, value = (sample((2, 4, 50, 20), seed=seed) for seed in range(3))
    args = (query, key, value, sample((4, 50, 50)), sample((50, 50), "bool"))
    compiled = assert_compiles_like_eager(FUSED[name], args)
    kernels = compiled.compile(tuple(tensors(args)), {}).plan.kernels.values()
    assert [kernel.source.count("_tile(") for kernel in kernels if "_tile(" in kernel.source] == [2]


@pytest.mark.parametrize("name", ["operator", "by hand"])
def test_open_sizes(name):
    args = (*(x.astype("float32") for x in (Q, K, V, BIAS)), KEPT)
    shared_keys = (args[0], args[1][:1], args[2][:1], *args[3:])
    assert_compiles_like_eager(FUSED[name], args, shared_keys, signature=open_sizes(args))


@pytest.mark.cpu_only
def test_a_bundle_stores_the_node(tmp_path):
    args = tensors([*(x.astype("float32") for x in (Q, K, V)), KEPT])
    ms.export(lambda q, k, v, kept: attend(q, k, v, kept), *args, file_name=str(tmp_path / "net"), file_format="MINDIR")
    (stored,) = tmp_path.iterdir()
    net = nn.GraphCell(ms.load(str(stored)))
    assert large_nodes(lambda *args: net(*args), *args) == {"attention": 1}
    assert_same(net(*args), attend(*args))


def exported_to_onnx(function, args, folder):
    ms.export(function, *open_sizes(args), file_name=str(folder / "net"), file_format="ONNX")
    session = onnxruntime.InferenceSession(folder / "net.onnx")
    (result,) = session.run(None, {given.name: x for given, x in zip(session.get_inputs(), args, strict=True)})
    return result, [node.op_type for node in onnx.load(folder / "net.onnx").graph.node]


@pytest.mark.cpu_only
def test_onnx_gets_two_products_around_its_softmax(tmp_path):
    args = [*(x.astype("float32") for x in (Q, K, V)), KEPT]
    got, kinds = exported_to_onnx(lambda q, k, v, kept: attend(q, k, v, kept), args, tmp_path)
    assert [kind for kind in kinds if kind in ("MatMul", "Softmax", "Exp")] == ["MatMul", "Softmax", "MatMul"]
    assert_same(attend(*tensors(args)), got)


@pytest.mark.cpu_only
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("axis", [0, 1, (0, 1)])
def test_onnx_softmax_of_values_that_are_not_finite(dtype, axis, tmp_path):
    x = sample((5, 37), dtype)
    x[0] = x[:, 0] = -np.inf
    x[1, 5], x[2, 36] = np.nan, np.inf
    for rows in (x, x[:, :0]):
        got, _ = exported_to_onnx(lambda x: ops.softmax(x, axis), [rows], tmp_path)
        assert_same(ops.softmax(ms.Tensor(rows), axis), got)
