"""Operators that users define, and small ones that networks with control flow lean on."""

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, open_sizes

import sporec as ms
from sporec import ops
from sporec.ops._grad.grad_base import bprop_getters
from sporec.ops.primitive import PrimitiveWithInfer, prim_attr_register

X = np.float32([[1, -2, 3], [4, 5, -6]])


def scaling(bprop):
    class Scale(PrimitiveWithInfer):
        @prim_attr_register
        def __init__(self, factor=2):
            pass

        def __call__(self, x):
            return x * self.factor

    bprop_getters.register(Scale)(lambda self: bprop)
    return Scale(3)


@pytest.mark.parametrize("wrap", [lambda f: f, lambda f: ms.jit(f, fullgraph=True)])
def test_an_operator_has_its_own_gradient(wrap):
    scale = scaling(lambda x, out, dout: (dout * out,))
    assert_same(wrap(lambda x: scale(x))(ms.Tensor(X)), X * 3)
    assert_same(wrap(ms.grad(lambda x: scale(x).sum()))(ms.Tensor(X)), X * 3)


def test_check_bprop_refuses_what_would_be_cast_or_broadcast():
    gradient = ms.grad(scaling(lambda x, out, dout: (1,)))
    assert_same(gradient(ms.Tensor(X)), np.ones_like(X))
    ms.set_context(check_bprop=True)
    try:
        with pytest.raises(TypeError, match=r"int as the gradient of float32\[2, 3\]"):
            gradient(ms.Tensor(X))
    finally:
        ms.set_context(check_bprop=False)


@pytest.mark.parametrize(
    ("function", "argument", "want"),
    [
        (lambda x: ops.AddN()([x, x * 2, x]), X, X * 4),
        (lambda x: ops.one_hot(x, 3), np.int32([2, -1, 0]), np.int64([[0, 0, 1], [0, 0, 0], [1, 0, 0]])),
        (
            lambda x: ops.OneHot(0)(x, 2, ms.Tensor(5.0), ms.Tensor(1.0)),
            np.int32([1, 1, 0]),
            np.float32([[1, 1, 5], [5, 5, 1]]),
        ),
        (lambda x: ops.switch(x.sum() > 0, x[0], x), X, X[0]),
        (lambda x: x.T.strides, X, (4, 12)),
        (lambda x: ms.numpy.unique(x), np.int32([[3, 1], [3, 2]]), np.int32([3, 1, 2])),
        (lambda x: ops.assign(x.sum(), x[0, 1][None]), X, np.float32(-2)),
    ],
)
def test_small_operators(function, argument, want):
    assert_same(function(ms.Tensor(argument)), want)
    assert_compiles_like_eager(function, argument, signature=open_sizes([argument]))


def test_addn_does_not_broadcast():
    with pytest.raises(ValueError, match="one shape"):
        ops.addn([ms.Tensor(X), ms.Tensor(X[0])])


def test_numpy_can_reduce_a_tensor():
    assert np.any(ms.Tensor(X) > 0) and not np.all(ms.Tensor(X) > 0)


def test_flags_become_attributes():
    assert ops.add_flags(ms.nn.ReLU(), predicting=True).predicting is True
    with pytest.raises(ValueError, match="to_float"):
        ops.add_flags(fp16=True)


def test_a_bare_primitive_is_only_a_name():
    assert ops.Primitive("probe").name == "probe"
    with pytest.raises(NotImplementedError, match="probe"):
        ops.Primitive("probe")(ms.Tensor(X))
