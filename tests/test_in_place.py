"""The methods that overwrite a tensor, those about Python's syntax and its memory, and further keywords."""

import numpy as np
import pytest
from scipy import special
from support import assert_compiles_like_eager, assert_same, sample
from table import case, table_test

import sporec as ms
from sporec.errors import UnknownValueError

X, Y, ROW, SQUARE = sample((3, 5)), sample((3, 5), seed=1), sample((5,)), sample((3, 3))
INTS, UNIT = sample((3, 5), "int32"), np.abs(np.tanh(X)) * 0.9


def overwriting(name, change, reference, *args, **how):
    """Both what is returned and a view from before the write show the new values."""

    def function(x, *rest):
        view = (own := x.copy())[1]
        return change(own, *rest), view

    return case(name, function, lambda *args: (want := reference(*args), want[1]), *args, **how)


test_table = table_test(
    [
        overwriting("add_", lambda x, y: x.add_(y, alpha=2).add_(1), lambda x, y: x + 2 * y + 1, X, ROW),
        overwriting("sub_", lambda x, y: x.sub_(y, alpha=3).mul_(y), lambda x, y: (x - 3 * y) * y, X, Y),
        overwriting("div_", lambda x, y: x.div_(y), np.divide, X, ROW),
        overwriting("div_ rounded", lambda x: x.div_(2, rounding_mode="trunc"), lambda x: np.int32(x / 2), INTS),
        overwriting("floor_divide_", lambda x: x.floor_divide_(2).remainder_(3), lambda x: x // 2 % 3, INTS),
        overwriting("clamp_", lambda x: x.clamp_(-0.5).clamp_(max=1), lambda x: x.clip(-0.5, 1), X),
        overwriting("exp_", lambda x: x.tanh_().exp_(), lambda x: np.exp(np.tanh(x)), X),
        overwriting("log_", lambda x: x.erfinv_().log_(), lambda x: np.log(special.erfinv(x)), UNIT),
        overwriting("floor_", lambda x: x.floor_().sign_(), lambda x: np.sign(np.floor(x)), X),
        overwriting("addmm_", lambda x, a: x.addmm_(a, x, beta=2), lambda x, a: 2 * x + a @ x, X, SQUARE),
        overwriting("itself", lambda x: x.add_(x.T), lambda x: x + x.T, SQUARE),
        overwriting("copy_", lambda x, y: x.copy_(y).masked_fill_(y > 0, 2), lambda x, y: np.where(y > 0, 2, y), X, Y),
        overwriting("fill_", lambda x: x.zero_().add_(x[:1].copy().fill_(3)), lambda x: x * 0 + 3, X),
        overwriting(
            "narrower", lambda x, y: x.add_(y), lambda x, y: (x + y).astype("f2"), X.astype("f2"), Y, smooth=False
        ),
        case(
            "keywords",
            lambda x: (
                (x.tile(2, 1), x.tile(reps=(2,)), x.unsqueeze(axis=0), x.reshape(shape=(-1,)), x.view(shape=(-1,))),
                (x.permute(dims=(1, 0)), x.transpose(0, dim1=1), x.swapdims(dim0=0, dim1=1), x.matmul(tensor2=x.T)),
                (x.multiply(value=2), x.remainder(divisor=2), x.float_power(other=2)),
            ),
            lambda x: (
                (np.tile(x, (2, 1)), np.tile(x, 2), x[None], x.ravel(), x.ravel()),
                (x.T, x.T, x.T, x @ x.T),
                (x * 2, x % 2, np.float_power(x, 2)),
            ),
            X,
        ),
        case("round", lambda x: (round(x * 4), round(x, 1)), lambda x: ((x * 4).round(), x.round(1)), X),
    ]
)


def test_a_write_reaches_the_argument_and_the_base_of_a_view():
    def scale_first_row(x):
        x[0].mul_(2)

    x = ms.Tensor(X)
    ms.jit(scale_first_row)(x)
    assert_same(x, X * np.float32([[2], [1], [1]]))
    assert x.add_(1) is x


def test_a_parameter_is_updated_and_compiled_code_sees_it():
    layer, x = ms.nn.Dense(5, 3, ms.Tensor(Y), has_bias=False), ms.Tensor(X)
    compiled = ms.jit(lambda x: layer(x))
    assert_same(compiled(x), X @ Y.T)
    layer.weight.data.mul_(0.5).add_(x)
    assert_same(compiled(x), X @ (Y / 2 + X).T)
    assert layer.weight.requires_grad_(False) is layer.weight and not layer.trainable_params()


@pytest.mark.parametrize(
    ("error", "change"),
    [
        (TypeError, lambda x: x.add_(0.5)),
        (TypeError, lambda x: x.div_(2)),
        (TypeError, lambda x: x.exp_()),
        (ValueError, lambda x: x[0].add_(x)),
        (ValueError, lambda x: x[0, 0].add_(x[0, :1])),
        (TypeError, lambda x: x.transpose(dim0=0)),
        (NotImplementedError, lambda x: x.view(ms.float32)),
    ],
)
def test_a_refused_call_changes_nothing(error, change):
    with pytest.raises(error):
        change(x := ms.Tensor(INTS))
    assert_same(x, INTS)


def test_in():
    def doubled_if_found(x):
        return x * 2 if 4 in x and 7 not in x else x

    found, missing = np.int32([[1, 2], [4, 3]]), np.int32([[1, 2], [4, 7]])
    compiled = assert_compiles_like_eager(doubled_if_found, found, missing)
    assert_same((compiled(ms.Tensor(found)), compiled(ms.Tensor(missing))), (found * 2, missing))
    assert not ms.explain(compiled, ms.Tensor(found)).fallbacks
    assert "four" not in ms.Tensor(found)


def test_memory():
    x = ms.Tensor(X)
    assert x.data_ptr() == x.reshape(-1).data_ptr() == x[1].data_ptr() - X[0].nbytes != x.move_to("CPU").data_ptr()
    assert_same(x.move_to("GPU"), X)
    assert x.to(x.device) is x.to(device="GPU") is x
    assert_same((x.to("CPU", ms.float16), x.to(ms.float16)), (X.astype("f2"),) * 2)
    assert "dltensor" in repr(x.to_dlpack())
    with pytest.raises(ValueError, match="device"):
        x.move_to("Ascend")
    with pytest.raises(UnknownValueError):
        ms.jit(lambda x: x.data_ptr(), fullgraph=True)(x)
