"""Exported models pass ONNX's checker, and ONNX Runtime gives what eager mode gives."""

import sys

import numpy as np
import onnx
import onnxruntime
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DTYPES, assert_same, open_sizes, sample, tensors
from test_layers import LAYERS, randomised
from test_operators import CASES
from test_random_programs import EXAMPLES, programs

import sporec as ms
from sporec import nn, ops
from sporec._core.aot.capture import capture
from sporec._core.aot.onnx import elementwise, write_onnx
from sporec._core.ir.graph import Primitive
from sporec._core.primitives import scalar
from sporec._core.tensors.tensor import apply
from sporec._ops.array.shaping import padded
from sporec.errors import CompileError, DTypeError
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import TensorType

pytestmark = pytest.mark.cpu_only


def session_of(path):
    onnx.checker.check_model(path, full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def run(session, *args):
    return session.run(None, {entry.name: arg for entry, arg in zip(session.get_inputs(), args, strict=True)})


def flat(result):
    if isinstance(result, tuple | list | dict):
        return [leaf for part in (result.values() if isinstance(result, dict) else result) for leaf in flat(part)]
    return [np.asarray(result)]


@pytest.fixture
def exported(tmp_path):
    def export(function, *inputs):
        ms.export(function, *tensors(inputs), file_name=tmp_path / "model", file_format="ONNX")
        return session_of(tmp_path / "model.onnx")

    return export


@pytest.fixture
def check(exported):
    def compare(function, *calls, symbolic=False):
        session = exported(function, *(open_sizes(calls[0]) if symbolic else calls[0]))
        for args in calls:
            assert_same(tensors(run(session, *args)), flat(function(*tensors(args))))
        return session

    return compare


@pytest.mark.parametrize("row", CASES, ids=lambda row: row.name)
def test_operator(row, check):
    check(row.function, row.args)
    if row.symbolic:
        check(row.function, row.args, symbolic=True)


@pytest.mark.parametrize(("layer", "shape"), [row[:2] for row in LAYERS], ids=[type(row[0]).__name__ for row in LAYERS])
def test_layer(layer, shape, check):
    randomised(layer)
    check(layer, [sample(shape)])


@settings(max_examples=EXAMPLES)
@given(programs(), st.booleans())
def test_random_program(exported, program, symbolic):
    function, inputs, want = program
    session = exported(function, *(open_sizes(inputs) if symbolic else inputs))
    assert_same(tensors(run(session, *inputs)), flat(want), exact=True)


def edges(dtype):
    if dtype.startswith("float"):
        return np.array([0, -0.0, 1, -1, 0.3, -0.5, 2.5, -7, 1e-6, 300.7, np.inf, -np.inf, np.nan], dtype)
    if dtype == "bool":
        return np.array([False, True])
    bounds = np.iinfo(dtype)
    values = [0, 1, -1, 2, 3, -7, 8, 31, 64, bounds.min, bounds.max, bounds.max // 3, bounds.max // 2 + 2, 2**31 + 5]
    return np.array([value for value in values if bounds.min <= value <= bounds.max], dtype)


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_elementwise_rule_at_the_edges(dtype, exported):
    x, y = (np.ascontiguousarray(grid) for grid in np.meshgrid(edges(dtype), edges(dtype)))
    single = "atan2 erf erfc tan asin acos atan sinh cosh asinh acosh atanh".split()
    calls = [(scalar.cast, (0,), {"dtype": getattr(ms, name)}) for name in DTYPES] + [(scalar.select, (2, 0, 1), {})]
    for primitive in elementwise.RULES.keys() - {scalar.cast, scalar.select}:
        inputs = (0, 1) if "{1}" in primitive.expression else (0,)
        try:
            apply(primitive, *tensors([x] * len(inputs)))
        except DTypeError:
            continue
        if dtype != "float64" or primitive.name not in single:
            calls.append((primitive, inputs, {}))

    def every(*args):
        return [apply(primitive, *[args[at] for at in inputs], **attrs) for primitive, inputs, attrs in calls]

    args, wrong = (x, y, x < y), []
    for call, got, want in zip(calls, run(exported(every, *args), *args), every(*tensors(args)), strict=True):
        try:
            assert_same(ms.Tensor(got), want)
        except AssertionError as error:
            wrong.append(f"{call[0].name} {call[2]}: {error}")
    assert not wrong, "\n".join(wrong)


def test_small_arguments_keep_their_digits(exported):
    x = np.float32([1e-10, -3e-7, 1e-4, 0.01, -0.4])
    got = run(exported(lambda x: (ops.expm1(x), ops.log1p(x)), x), x)
    np.testing.assert_allclose(got, [np.expm1(x), np.log1p(x)], rtol=1e-6)


@pytest.mark.parametrize("dtype", DTYPES)
def test_whole_tensor_rules_in_every_dtype(dtype, check):
    def mixed(x, rows):
        y = x.copy()
        y[rows] = x[:3]
        y[::-2, 1:] = x[0, 0]
        moved = y, ops.cat([x, y], 1), x[rows].T, padded(x, [(1, 2)], 1), x[:1].broadcast_to(x.shape)
        return moved, x.sum(0), x.prod(0), ops.amax(x, 0), ops.amin(x, 0), ops.amax(x, 1), ops.amin(x, 1), x.any()

    values = edges(dtype)
    x = np.random.default_rng(0).choice(values, (4, 37))
    check(mixed, (x, np.int64([3, 1, 3])), (np.resize(values[:2], (5, 3)), np.int64([0, 0, -1])), symbolic=True)


def test_empty_and_stretched_sizes(check):
    def function(x, y):
        whole = (x * 3).astype(ms.int32)
        reduced = x.sum(0), x.prod(0), whole.sum(0), whole.prod(0), (x > 0).all(0), (x > 0).any(0)
        return x + y, x[1:], x[::-1], x.reshape(-1), x.T @ x, reduced

    shapes = [((3, 4), (3, 4)), ((0, 4), (1, 4)), ((1, 4), (5, 1)), ((2, 0), (2, 1))]
    check(function, *[(sample(x), sample(y)) for x, y in shapes], symbolic=True)


@pytest.mark.parametrize("dtype", DTYPES[1:])
def test_products_in_every_dtype(dtype, check):
    check(ops.matmul, *[(sample((2, depth), dtype), sample((depth, 3), dtype)) for depth in (5, 0)], symbolic=True)


def test_a_convolutional_network_with_open_sizes(exported, tmp_path):
    net = nn.SequentialCell(
        nn.Conv2d(3, 8, 3, 2, pad_mode="pad", padding=1),
        nn.BatchNorm2d(8),
        nn.ReLU(),
        nn.MaxPool2d(3, 2, pad_mode="pad", padding=1),
        nn.Conv2d(8, 6, (3, 2), pad_mode="same", dilation=2, group=2, has_bias=True),
        nn.Conv2d(6, 4, 3, 2, pad_mode="same"),
        nn.Conv2d(4, 4, (2, 3), group=4),
    )
    session = exported(net, ms.Tensor(shape=[None, 3, None, None], dtype=ms.float32))
    assert [isinstance(size, str) for size in session.get_inputs()[0].shape] == [True, False, True, True]
    for shape in [(1, 3, 16, 16), (3, 3, 21, 10)]:
        assert_same(tensors(run(session, sample(shape))), flat(net(ms.Tensor(sample(shape)))))
    graph = onnx.load(tmp_path / "model.onnx").graph
    assert [node.op_type for node in graph.node].count("Conv") == 4
    assert set(net.parameters_dict()) <= {weight.name for weight in graph.initializer}


@pytest.mark.parametrize("dtype", ["float32", "float16", "int8"])
def test_scatters_that_combine(check, dtype):
    def combined(x, index, rows):
        return [scatter(x.copy(), index, rows) for scatter in (ops.scatter_add, ops.scatter_mul, ops.scatter_max)]

    x, rows = sample((3, 2), dtype), sample((4, 2), dtype, seed=1)
    if dtype != "int8":
        x[0, 0] = rows[0, 1] = np.nan
    check(combined, [x, np.array([2, 0, 2, 2]), rows])


def test_a_gradient_is_exported_without_its_marks(check):
    check(ms.grad(lambda table, index: ops.sigmoid(table[index])), [sample((3, 2)), np.array([2, 0, 2])])


def test_random_draws_are_refused(exported):
    with pytest.raises(CompileError, match="random"):
        exported(nn.Dropout(p=0.5).set_train(), sample((3,)))


def test_pooling_keeps_nan(check):
    x = sample((1, 2, 6, 6))
    x[0, 0, 1, 1], x[0, 1, :2, :2] = np.nan, -np.inf
    check(nn.MaxPool2d(2, 2), [x])


def square_root(a):
    x = abs(a) + 1
    while abs(x * x - abs(a)).max() > 1e-4:
        x = 0.5 * (x + abs(a) / x)
    return x


def first_large_row(x):
    total = x[0] * 0
    for at in range(x.shape[0]):
        if x[at].sum() > 2:
            return total - at
        if x[at, 0] < 0:
            continue
        total = total + x[at]
    return total


def head(x):
    return x[: int((x > 0).sum()) % 3] * 2


@pytest.mark.parametrize("function", [square_root, first_large_row, head])
def test_control_flow(function, check):
    check(function, [sample((6, 3))], [sample((2, 5))], [sample((7, 2)) + 2], [-abs(sample((1, 1)))], symbolic=True)


def test_a_recurrent_layer_of_any_length(exported):
    net = nn.LSTM(3, 4, bidirectional=True)
    session = exported(net, ms.Tensor(shape=[None, None, 3], dtype=ms.float32))
    for shape in [(5, 2, 3), (1, 3, 3)]:
        assert_same(tensors(run(session, sample(shape))), flat(net(ms.Tensor(sample(shape)))))


def test_checks_stop_the_run_and_name_the_line(check):
    def lookup(x, at):
        if x.sum() > 100:
            raise ValueError("too large")
        return x[at]

    x, line = sample((4,)), lookup.__code__.co_firstlineno
    session = check(lookup, (x, np.int64([3, -4])))
    with pytest.raises(Exception, match=rf"test_onnx\.py:{line + 2}: too large"):
        run(session, x + 100, np.int64([0, 0]))
    with pytest.raises(Exception, match=rf"test_onnx\.py:{line + 3}: "):
        run(session, x, np.int64([0, -5]))


def test_a_shared_size_is_checked(tmp_path):
    kind = TensorType(ms.float32, (sizes.symbol("batch").dim,))
    write_onnx(capture(lambda x, y: x + y, [kind, kind]), tmp_path / "a.onnx")
    session = session_of(tmp_path / "a.onnx")
    assert session.get_outputs()[0].shape == ["batch"]
    with pytest.raises(Exception, match="batch differs"):
        run(session, sample((3,)), sample((1,)))


def test_outputs_are_named_after_their_place(check):
    session = check(lambda output_a: {"a": output_a, "b": (output_a.shape[0], 2.5)}, [sample((3,))], symbolic=True)
    assert [output.name for output in session.get_outputs()] == ["output_a_1", "output_b_0", "output_b_1"]


NOVEL = Primitive("novel", lambda require, x: x, lambda x: x)
COUNTER = ms.Parameter(np.float32([0, 0]), "counter")


def novel(x):
    return apply(NOVEL, x)


def double(x):
    return ops.erf(x.astype(ms.float64))


def coarse(x):
    return (x.astype(ms.bfloat16) * 0.5).float()


def turned(x):
    return abs(x * 1j)


def counting(x):
    return ops.assign_add(COUNTER, x)


def undecided(x):
    return x if x.sum() > 0 else (x, x)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (novel, "the operation novel"),
        (double, "float64"),
        (coarse, "bfloat16"),
        (turned, "complex64"),
        (counting, "write to 'counter'"),
        (undecided, "depends on"),
    ],
)
def test_a_refusal_names_the_line_and_keeps_the_old_file(function, cause, exported, tmp_path):
    (tmp_path / "model.onnx").write_text("before")
    with pytest.raises(CompileError, match=rf"{cause}.*\n.*test_onnx\.py:{function.__code__.co_firstlineno + 1},"):
        exported(function, sample((2,)))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["before"]


def test_without_the_onnx_package(exported, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(ImportError, match=r"sporec\[onnx\]"):
        exported(lambda x: x + 1, sample((2,)))
