import importlib
import logging
import os

import numpy as np
import pytest
from support import assert_compiles_like_eager, assert_same, sample

import sporec as ms
from sporec import nn, ops
from sporec.common import api
from sporec.common import initializer as init


class Scale(nn.Cell):
    def __init__(self):
        super().__init__()
        self.weight = ms.Parameter([1.0, 2.0])
        self.register_buffer("shift", ms.Tensor(1.0))
        self.register_buffer("scratch", ms.Tensor(0.0), persistent=False)

    def construct(self, x):
        return x * self.weight + self.shift

    def extend_repr(self):
        return "of two"


def test_a_state_dict_moves_parameters_and_buffers(graph_mode):
    net, x = nn.SequentialCell(Scale()), ops.ones(2)
    assert list(net.state_dict()) == ["0.weight", "0.shift"] and net(x).tolist() == [2, 3]
    assert [path for path, _ in net.named_buffers()] == ["0.shift", "0.scratch"]
    assert net.get_buffer("0.shift") is next(net.buffers()) is net.get_sub_cell("0").shift
    state = {"0.weight": ms.Tensor([3, 4]), "other": x}
    for wrong, strict in [(state, True), ({**state, "0.shift": x}, False)]:
        with pytest.raises(RuntimeError):
            net.load_state_dict(wrong, strict)
    assert net(x).tolist() == [2, 3]
    assert net.load_state_dict(state, strict=False) == (["0.shift"], ["other"]) and net(x).tolist() == [4, 5]


def test_compiled_code_follows_a_parameter_to_its_new_memory(graph_mode):
    net, x = Scale(), ops.ones(1)
    assert net(x).tolist() == [2, 3]
    net.weight.set_data(ms.Tensor([5, 6, 7]), slice_shape=True)
    assert net(x).tolist() == [6, 7, 8]
    net.weight.set_dtype(ms.float64)
    assert net(x).dtype is ms.float64
    net.weight.data = ms.Tensor([0.0])
    net.shift.assign_value(ms.Tensor(9.0))
    assert net(x).tolist() == [9] and net.weight.init_data() is net.weight
    ms.set_context(mode=ms.PYNATIVE_MODE)
    with pytest.raises(RuntimeError, match="cannot become"):
        ms.grad(lambda x: x.assign_value(ops.ones(3)))(x)


def test_the_tree_of_cells():
    net, visited = nn.SequentialCell(nn.SequentialCell(Scale()), nn.ReLU()), []
    assert net.apply(lambda cell: visited.append(cell.cls_name)) is net
    assert visited == ["Scale", "SequentialCell", "ReLU", "SequentialCell"]
    assert repr(net[0]) == "SequentialCell(\n  (0): Scale(of two)\n)"
    net.update_cell_prefix()
    assert net[0][0].param_prefix == "0.0" and list(net[0][0]._params) == ["weight"]
    net._cells["1"] = nn.Identity()
    assert net(-ops.ones(2) * 2).tolist() == [-1, -3] and net.init_parameters_data().keys() == {net[0][0].weight}
    net.insert_param_to_cell("twin", ms.Parameter(0.0, "0.0.weight"))
    with pytest.raises(ValueError, match="both named"):
        net.compile(ops.ones(2))
    for name in ("", "a.b", "construct"):
        with pytest.raises(KeyError):
            net.insert_child_to_cell(name, nn.ReLU())
    net.several = ms.ParameterTuple([ms.Parameter(0.0), ms.Parameter(0.0)])
    assert [p.name for p in net.several] == ["Parameter$1", "Parameter$2"]


def test_flags_and_the_phase(graph_mode):
    class Phased(nn.Cell):
        def construct(self, x):
            return x + len(self.phase)

    net = nn.SequentialCell(Phased()).add_flags_recursive(first=True)
    assert [net.set_train(mode)(ms.Tensor(0)).item() for mode in (True, False)] == [5, 7]
    assert net[0].get_flags() == {"first": True, "training": False}
    assert net.add_flags(fp16=True)(ms.Tensor(0.0)).dtype is ms.float16 and net[0].get_flags()["fp16"]
    assert [x.dtype for x in net.cast_inputs([ms.Tensor(1), ms.Tensor(1.0)], ms.float16)] == [ms.int64, ms.float16]


def test_a_dict_of_cells(graph_mode):
    class Heads(nn.Cell):
        def __init__(self):
            super().__init__()
            self.heads = nn.CellDict({"a": Scale()})

        def construct(self, x):
            return sum(head(x) for head in self.heads.values()) + self.heads["a"](x) * ("b" in self.heads)

    net, x = Heads(), ops.ones(2)
    assert net(x).tolist() == [2, 3]
    net.heads["b"] = Scale()
    assert net(x).tolist() == [6, 9] and list(net.parameters_dict()) == ["heads.a.weight", "heads.b.weight"]
    assert isinstance(net.heads.pop("a"), Scale) and list(net.heads.keys()) == ["b"]
    net.heads.clear()
    assert not net.heads.items()


def test_methods_about_the_tensor_itself():
    def use(x, y):
        made = x.new_zeros((2,)), x.new_ones(1, 2), x.new_ones(2, ms.int8), x.new_full((1,), 7), y.type_as(x)
        return made, x.view_as(y), x.is_contiguous(), x.T.is_contiguous(), x.stride(), x.T.stride(0), x.nelement()

    x, y = sample((2, 3), "int32"), np.full(6, 1.5)
    made = np.zeros(2, "i"), np.ones((1, 2), "i"), np.ones(2, "b"), np.full(1, 7, "i"), np.ones(6, "i")
    assert_same(use(ms.Tensor(x), ms.Tensor(y)), (made, x.ravel(), True, False, [3, 1], 1, 6))
    assert_compiles_like_eager(use, (x, y))


@pytest.mark.parametrize(
    ("error", "make"),
    [
        (TypeError, ms.Tensor),
        (TypeError, lambda: ms.Tensor([1], np.int32)),
        (ValueError, lambda: ms.Parameter(1.0, name=3)),
        (NotImplementedError, lambda: ms.Parameter(1.0, layerwise_parallel=True)),
        (TypeError, lambda: ms.set_context(max_call_depth="deep")),
        (ValueError, lambda: ms.set_device("Ascend")),
        (ValueError, lambda: init.initializer("identity", (2, 2, 2))),
        (ValueError, lambda: init.VarianceScaling(mode="fan")),
        (AttributeError, lambda: setattr(nn.Cell.__new__(nn.Cell), "child", nn.ReLU())),
    ],
)
def test_wrong_arguments(error, make):
    with pytest.raises(error):
        make()


@pytest.mark.parametrize("wrap", [lambda f: f, ms.jit])
def test_no_gradient_passes_through_no_grad(wrap):
    @ms._no_grad()
    def cube(x):
        return x**3

    def loss(x):
        with ms.no_grad():
            square, first, soft = x * x, x[0], ops.softmax(x)
        return (square * x).sum() + first + soft[0] + cube(x).sum()

    assert wrap(ms.grad(loss))(ms.Tensor([1.0, 2.0])).tolist() == [1, 4]


def test_initialisers():
    def drawn(how, *shape):
        return init.initializer(how, shape).asnumpy()

    np.testing.assert_array_equal(drawn("identity", 2, 3), np.eye(2, 3))
    x = ms.Tensor(sample((1, 4, 3, 3)))
    assert_same(nn.Conv2d(4, 4, 3, group=2, weight_init=init.Dirac(2))(x), x)
    wide = drawn(init.Orthogonal(2), 3, 2, 4).reshape(3, 8)
    np.testing.assert_allclose(wide @ wide.T, 4 * np.eye(3), atol=1e-5)
    assert (drawn(init.Sparse(0.3), 5, 4) == 0).sum(0).tolist() == [2] * 4
    for mode, count, kind in [("fan_in", 400, "uniform"), ("fan_avg", 250, "truncated_normal")]:
        assert drawn(init.VarianceScaling(2.0, mode, kind), 100, 400).var() == pytest.approx(2 / count, rel=0.05)
    assert init._calculate_fan_in_and_fan_out((4, 3, 2)) == (6, 8) and init._calculate_gain("leaky_relu", 1) == 1

    @init._register("sevens")
    class Seven(init.Initializer):
        def _initialize(self, arr):
            init._assignment(arr, 7)

    assert drawn("sevens", 1).tolist() == [7]


def test_types_and_dtypes():
    assert [ms.dtype_to_pytype(x) for x in (ms.uint8, ms.bfloat16, ms.bool, ms.list_)] == [int, float, bool, list]
    assert [ms.get_py_obj_dtype(x) for x in (1.5, int, ops.ones(1), ())] == [ms.float64, ms.long, ms.float, ms.tuple_]
    assert ms.int in ms.dtype.number_type and not {"int", "float", "bool"} & set(ms.__all__)


def test_hints_are_kept_and_what_has_no_effect_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(ms.context._state, "_kept", dict(ms.context._state._kept))
    monkeypatch.setenv("MS_COMPILER_CACHE_PATH", "")
    ms.set_recursion_limit(5)
    ms.set_deterministic(True)
    with pytest.warns(UserWarning, match="max_device_memory is not supported"):
        ms.set_context(max_device_memory="1GB", compile_cache_path=str(tmp_path))
    assert (ms.get_context("max_call_depth"), ms.get_context("deterministic")) == (5, "ON")
    assert os.environ["MS_COMPILER_CACHE_PATH"] == str(tmp_path)
    assert ms.get_current_device().device_target == ops.ones(1).device == "CPU"
    assert ops.Add().shard(((2, 1), (2, 1))).attrs["in_strategy"] == ((2, 1), (2, 1))


def test_the_executor_and_the_check(capsys):
    class Lazy(Scale):
        @ms.lazy_inline(attrs=[])
        def __init__(self):
            super().__init__()

    net = Lazy()
    assert api._cell_graph_executor(net, ops.ones(2)).tolist() == [2, 3] and len(net._compiled().entries) == 1
    ms.run_check()
    api._pynative_executor.sync()
    assert "works" in capsys.readouterr().out


def test_the_log(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("mindspore"), "handlers", [caplog.handler])
    ms.log.info("hidden")
    ms.log.warning("step %d", 3)
    assert caplog.messages == ["step 3"] and ms.log.get_level() == "2"


def test_import_paths():
    assert importlib.import_module("sporec.nn.layer.basic").Dense is nn.layer.Dense is nn.Dense
    assert issubclass(nn.BatchNorm2d, nn.layer.normalization._BatchNorm) and not hasattr(nn.layer, "Nothing")
    assert ops._primitive_cache._get_cache_prim(ops.Concat)(1).axis == 1


def test_a_dataset_helper_goes_on_where_it_stopped():
    batches = [(np.array(n),) for n in range(3)]
    whole, parts = ms.DatasetHelper(batches, False), ms.DatasetHelper(batches, sink_size=2)
    net = ms.connect_network_with_dataset(nn.Identity(), parts)
    passes = [[net(*inputs).item() for inputs in helper] for helper in (whole, whole, parts, parts)]
    assert passes == [[0, 1, 2], [0, 1, 2], [0, 1], [2, 0]] and (whole.sink_size(), parts.sink_size()) == (3, 2)


def test_layers_that_rearrange():
    x = ops.arange(6).reshape(1, 6, 1)
    assert nn.ChannelShuffle(2)(x).flatten().tolist() == [0, 3, 1, 4, 2, 5]
    assert nn.Unflatten(-2, (2, -1))(x).shape == (1, 2, 3, 1)


@pytest.mark.parametrize("norm_first", [False, True])
def test_a_transformer_layer_against_its_formula(norm_first):
    layer, x = nn.TransformerEncoderLayer(4, 1, 6, norm_first=norm_first), sample((3, 4))
    w = {name: value.asnumpy() for name, value in layer.state_dict().items()}

    def dense(x, name):
        return x @ w[name + "weight"].T + w[name + "bias"]

    def attend(x):
        q, k, v = np.split(dense(x, "self_attn.in_proj_"), 3, 1)
        scores = np.exp(q @ k.T / 2)
        return dense(scores / scores.sum(1, keepdims=True) @ v, "self_attn.out_proj.")

    def norm(x):
        return (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)

    want = x
    for block in (attend, lambda x: dense(np.maximum(dense(x, "dense1."), 0), "dense2.")):
        want = want + block(norm(want)) if norm_first else norm(want + block(want))
    assert_same(layer(ms.Tensor(x)), want)


def test_a_masked_transformer_does_not_look_ahead_and_compiles():
    net, source, target = nn.Transformer(4, 2, 2, 1, 6, activation="gelu"), sample((3, 2, 4)), sample((2, 2, 4))
    first, second = (layer.dense1.weight.asnumpy() for layer in net.encoder.layers)
    assert (first != second).all()
    args = ms.Tensor(source), ms.Tensor(target), None, ms.Tensor([[False, True], [False, False]])
    assert_same(net(*args)[:1], net(args[0], args[1][:1]))
    assert not ms.explain(net, *args).fallbacks
