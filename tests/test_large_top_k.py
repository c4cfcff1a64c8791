"""Top-k is a single node until a back end takes it apart."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from large_primitives import assert_decomposes, large_nodes
from onnx_models import exported
from support import assert_same, open_sizes, sample, weighed

import sporec as ms
from sporec import ops


def with_ties(shape, dtype, seed=0):
    if not dtype.startswith("float"):
        return sample(shape, dtype, seed)
    choices = np.array([-np.inf, -1, -0.0, 0.0, 1, 2, 3, 4, np.inf, np.nan])
    return choices[sample(shape, "uint8", seed)].astype(dtype)


def test_one_node_through_gradients_and_vmap():
    def best(x):
        return ops.topk(x, 2, 0)[0]

    for function in (best, ms.vmap(best), ms.grad(weighed(best)), lambda x: ops.TopK()(x, 3)):
        assert large_nodes(lambda x, function=function: function(x), sample((4, 5))) == {"top_k": 1}


@settings(max_examples=60)
@given(
    st.sampled_from(["float32", "float16", "int64", "uint8", "bool"]),
    st.sampled_from([(5,), (70, 16), (6, 5, 40), (11, 100), (0, 100)]),
    st.integers(0, 5),
    st.booleans(),
    st.integers(0, 9),
)
def test_the_decomposition_agrees_with_numpy(dtype, shape, count, largest, seed):
    x = with_ties(shape, dtype, seed)
    assert_decomposes(lambda x: ops.topk(x, count, largest=largest), x, symbolic=seed == 0)


@pytest.mark.parametrize("dtype", [ms.float32, ms.bfloat16])
def test_it_is_stable_and_nan_is_the_largest(dtype):
    x = np.zeros(2000, "float32")
    x[[70, 9]], x[[50, 3, 20]], x[60] = np.nan, np.inf, -1
    assert ops.topk(ms.Tensor(x, dtype), 4)[1].tolist() == [9, 70, 3, 20]
    assert ops.topk(ms.Tensor(x, dtype), 4, largest=False)[1].tolist() == [60, 0, 1, 2]


@pytest.mark.cpu_only
@pytest.mark.parametrize("dtype", ["float32", "float16", "int32"])
@pytest.mark.parametrize(("count", "largest"), [(9, True), (38, False), (1, True), (0, True)])
def test_onnx_gets_one_operator(dtype, count, largest, tmp_path):
    def positions(x):
        return ops.topk(x, count, largest=largest)[1]

    x = with_ties((3, 40), dtype)
    kinds, run = exported(positions, x, tmp_path)
    assert kinds.count("TopK") == 1
    assert_same(positions(ms.Tensor(x)), run(x))


@pytest.mark.cpu_only
def test_a_bundle_stores_it(tmp_path):
    def best(x):
        return ops.topk(x, 3)

    ms.export(best, *open_sizes([sample((2, 5))]), file_name=tmp_path / "net", file_format="SPX")
    x = ms.Tensor(with_ties((3, 40), "float32"))
    assert_same(ms.load(tmp_path / "net.spx")(x), best(x))
