"""Bundles from Python: `export`, `load` and GraphCell."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
import stored_models as models
from support import assert_same, sample

import sporec as ms
from sporec import nn
from sporec.errors import BundleError

X = sample((5, 2, 6, 6))
FIXTURES = Path(__file__).with_name("fixtures")


def stored(folder, function, *inputs):
    ms.export(function, *inputs, file_name=folder / "net", file_format="SPX")
    return folder / "net.spx"


def vector():
    return ms.Tensor(shape=[None], dtype=ms.float32)


@pytest.fixture(scope="module")
def net_file(tmp_path_factory):
    return stored(tmp_path_factory.mktemp("net"), models.Net(), ms.Tensor(shape=[None, 2, 6, 6], dtype=ms.float32))


def with_manifest(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        change(manifest := json.loads(old.read("manifest.json")))
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "manifest.json" else old.read(name))
    return target


@pytest.mark.parametrize("batch", [0, 1, 5])
def test_a_bundle_takes_arrays_and_tensors_of_any_open_size(net_file, batch):
    bundle, want = ms.load(net_file), models.Net()(ms.Tensor(X[:batch]))
    assert_same(bundle(ms.Tensor(X[:batch])), want)
    got = bundle(X[:batch])
    assert type(got) is np.ndarray
    assert_same(want, got)


def test_loading_compiles_nothing(net_file, run_python, tmp_path):
    script = f"""
        import sys, numpy as np, sporec
        y = sporec.load({str(net_file)!r})(np.ones((2, 2, 6, 6), "f"))
        print(y.shape, {{"numba", "libcst", "sporec.codegen"}} & set(sys.modules))
    """
    assert run_python(script, SPOREC_CACHE_DIR=str(tmp_path / "empty")) == "(2, 3) set()"


def test_a_gradient_can_be_stored(tmp_path):
    gradient = ms.grad(lambda x: ms.ops.relu(x[ms.Tensor([2, 0, 2, 1])]))
    cell = nn.GraphCell(ms.load(stored(tmp_path, gradient, vector())))
    for run in (cell, ms.jit(lambda x: cell(x))):
        assert_same(run(ms.Tensor([1.0, -1.0, 1.0])), np.float32([1, 0, 2]))


def test_random_draws_go_on_from_the_stored_state(tmp_path):
    net, x = nn.Dropout(p=0.5).set_train(), ms.Tensor(np.ones(64, "float32"))
    bundle = ms.load(stored(tmp_path, net, x))
    assert_same([bundle(x), bundle(x)], [net(x), net(x)], exact=True)


def test_control_flow_and_structured_results(tmp_path):
    bundle = ms.load(stored(tmp_path, models.halve, vector(), ms.Tensor(1.0)))
    for x in ([8.0, 3.0], [0.25], [0.5, 9.0, 2.0]):
        assert_same(bundle(ms.Tensor(x), ms.Tensor(1.0)), models.halve(ms.Tensor(x), ms.Tensor(1.0)))


def test_writes_reach_state_and_inputs(tmp_path):
    counter = ms.load(stored(tmp_path, models.Counter(), ms.Tensor([1.0, 1.0])))
    assert [counter(np.float32([1, 2])).tolist() for _ in range(2)] == [[1, 2], [2, 4]]
    x = np.float32([5, 6, 7, 8])
    assert ms.load(stored(tmp_path, models.clear, vector()))(x[::2]) == 7
    assert x.tolist() == [0, 6, 7, 8]


def test_a_failed_check_names_the_line(tmp_path):
    bundle = ms.load(stored(tmp_path, models.pick, vector(), ms.Tensor([0])))
    with pytest.raises(IndexError, match=r"(?s)stored_models.py.*table\[index\]"):
        bundle(np.float32([1, 2]), np.int64([2]))


@pytest.mark.parametrize(
    "inputs, error, words",
    [
        ([X[:, :1]], ValueError, r"input x must be float32\[n0_0, 2, 6, 6\], got float32\[5, 1, 6, 6\]"),
        ([X.astype("d")], TypeError, "got float64"),
        ([X, X], TypeError, "2 inputs were given"),
    ],
)
def test_wrong_inputs(net_file, inputs, error, words):
    with pytest.raises(error, match=words):
        ms.load(net_file)(*inputs)


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda manifest: manifest["target"].update(features="+no-such-unit"), "no-such-unit, which this processor"),
        (lambda manifest: manifest.update(plan=0), "has machine code for sporec"),
    ],
)
def test_code_that_does_not_fit_is_rebuilt(net_file, tmp_path, change, words):
    with pytest.warns(RuntimeWarning, match=words):
        got = ms.load(with_manifest(net_file, tmp_path / "other.spx", change))(X)
    assert_same(models.Net()(ms.Tensor(X)), got)


def test_a_newer_bundle(net_file, tmp_path):
    with pytest.raises(BundleError, match="needs a newer sporec"):
        ms.load(with_manifest(net_file, tmp_path / "new.spx", lambda manifest: manifest.update(format=99)))


def test_damage_is_found_or_harmless(net_file, tmp_path):
    whole, path, want, refused = net_file.read_bytes(), tmp_path / "bad.spx", ms.load(net_file)(X), 0
    for at in np.random.default_rng(0).integers(len(whole), size=60):
        path.write_bytes(whole[:at])
        with pytest.raises(BundleError, match="cut short"):
            ms.load(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :])
        try:
            np.testing.assert_array_equal(ms.load(path)(X), want)
        except BundleError:
            refused += 1
    assert refused > 30


@pytest.mark.filterwarnings("ignore:.*compiled again")
def test_bundles_of_format_1_still_open():
    net, halve = ms.load(FIXTURES / "net-format1.spx"), ms.load(FIXTURES / "halve-format1.spx")
    for run in (lambda bundle: bundle, nn.GraphCell):  # the machine code, and the stored graph
        assert_same(run(net)(ms.Tensor(X)), models.Net()(ms.Tensor(X)))
        inputs = ms.Tensor([8.0, 3.0]), ms.Tensor(1.0)
        assert_same(run(halve)(*inputs), models.halve(*inputs))


@pytest.mark.parametrize("mode", [ms.GRAPH_MODE, ms.PYNATIVE_MODE])
def test_mindir_round_trip(tmp_path, mode):
    ms.set_context(mode=mode)
    net, x = models.Net(), ms.Tensor(X)
    ms.export(net, x, file_name=str(tmp_path / "net"), file_format="MINDIR")
    cell = nn.GraphCell(ms.load(str(tmp_path / "net.mindir")))
    assert cell.parameters_dict().keys() == net.parameters_dict().keys()
    assert_same(nn.SequentialCell(cell, nn.Tanh())(x), net(x).tanh())


def test_a_host_step_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(RuntimeError, match=r"(?s)print runs in Python.*stored_models.py:\d+"):
        stored(tmp_path, models.noisy, vector())
    assert not list(tmp_path.iterdir())
