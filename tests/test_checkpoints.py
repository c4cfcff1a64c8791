"""Checkpoints. Real MindSpore wrote the files in checkpoints/, with the script beside them."""

import sys
import threading
import zlib
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from support import DTYPES, assert_same, sample

import sporec as ms
from sporec import nn
from sporec.train import _ckpt_format as ckpt_format
from sporec.train._safetensors_checksum import after_zeros
from sporec.train._serialization import load_strictly

STORED = Path(__file__).parent / "checkpoints"
TENSORS = {name: np.arange(6).reshape(2, 3).astype(name) for name in DTYPES}
NUMBERS = {"epoch": 3, "rate": 0.5, "done": True}
NOTE = {"note": "größe 模型"}
each_format = pytest.mark.parametrize("format", ["ckpt", "safetensors"])


class Net(nn.Cell):
    def __init__(self, outputs=2):
        super().__init__()
        self.first, self.last = nn.Dense(3, 4), nn.Dense(4, outputs)

    def construct(self, x):
        return self.last(self.first(x))


def values(net):
    return {name: parameter.asnumpy().copy() for name, parameter in net.parameters_dict().items()}


def parameters(arrays):
    return {name: ms.Parameter(array) for name, array in arrays.items()}


def assert_holds(net, arrays):
    assert_same(dict(net.parameters_dict()), arrays, exact=True)


@pytest.mark.parametrize("file", ["plain.ckpt", "checksum.ckpt", "plain.safetensors", "checksum.safetensors"])
def test_reads_what_mindspore_wrote(file):
    loaded = ms.load_checkpoint(STORED / file, format=file.split(".")[1])
    numbers = {"epoch": np.int64(3), "rate": np.float32(0.5), "done": np.True_}
    assert_same(loaded, TENSORS | numbers | (NOTE if file.endswith("ckpt") else {}), exact=True)
    assert isinstance(loaded["int8"], ms.Parameter) and loaded["int8"].name == "int8"


@pytest.mark.parametrize("file", ["plain.ckpt", "checksum.ckpt", "plain.safetensors"])
def test_writes_the_same_bytes_as_mindspore(file, tmp_path):
    extra = NUMBERS | (NOTE if file.endswith("ckpt") else {})
    entries = [{"name": name, "data": ms.Tensor(array)} for name, array in TENSORS.items()]
    ms.save_checkpoint(entries, tmp_path / file, append_dict=extra, crc_check="sum" in file, format=file.split(".")[1])
    assert (tmp_path / file).read_bytes() == (STORED / file).read_bytes()


@each_format
def test_bfloat16(format):
    assert_same(
        ms.load_checkpoint(STORED / f"bfloat16.{format}", format=format),
        {"w": np.array([1.5, -256], ms.bfloat16.numpy)},
        True,
    )


def test_a_scalar_with_the_size_zero(tmp_path):
    (tmp_path / "old.ckpt").write_bytes(b"\n\x16\n\x01a\x12\x11\x08\x00\x12\x07Float32\x1a\x04\x00\x00\x00\x00")
    assert_same(ms.load_checkpoint(tmp_path / "old.ckpt"), {"a": np.float32(0)})


@each_format
def test_views_scalars_and_empty_tensors_come_back(format, tmp_path):
    x = sample((3, 4))
    saved = {"turned": ms.Tensor(x).T, "层.一": ms.Tensor(x)[1, 2], "none": ms.Tensor(x[0, :0]), "big": x.astype(">f4")}
    ms.save_checkpoint(saved, tmp_path / "new" / "file", format=format)
    loaded = ms.load_checkpoint(tmp_path / "new" / f"file.{format}", format=format)
    assert_same(loaded, {"turned": x.T, "层.一": x[1, 2], "none": x[0, :0], "big": x}, exact=True)


def test_a_large_tensor_is_sliced_and_a_lost_slice_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(ckpt_format, "SLICE_BYTES", 16)
    path, x = tmp_path / "a.ckpt", sample((3, 4))
    ms.save_checkpoint({"x": x}, path)
    assert path.read_bytes().count(b"Float32") == 3
    assert_same(ms.load_checkpoint(path), {"x": x}, exact=True)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(ValueError, match=r"'x' is float32\[3, 4\], which takes 48 bytes, but has 32"):
        ms.load_checkpoint(path)


@each_format
def test_compiled_code_sees_loaded_weights(format, tmp_path, graph_mode):
    saved, net, x = Net(), Net(), ms.Tensor(sample((5, 3)))
    net(x)
    ms.save_checkpoint(saved, tmp_path / "net", format=format)
    ms.load_checkpoint(tmp_path / f"net.{format}", net, format=format)
    assert_same(net(x), saved(x), exact=True)


def test_choosing_entries(tmp_path):
    path = tmp_path / "a.ckpt"
    ms.save_checkpoint(Net(), path, choice_func=lambda name: name != "last.bias", append_dict={"epoch": 1})
    assert list(ms.load_checkpoint(path)) == ["first.weight", "first.bias", "last.weight", "epoch"]
    assert list(ms.load_checkpoint(path, filter_prefix=["first", "e"])) == ["last.weight"]
    assert list(ms.load_checkpoint(path, specify_prefix="first", filter_prefix="first.w")) == ["first.bias"]
    assert list(ms.load_checkpoint(path, choice_func=lambda name: "." not in name)) == ["epoch"]
    with pytest.raises(ValueError, match="no entry"):
        ms.load_checkpoint(path, specify_prefix="other")


def test_what_was_not_loaded_is_returned():
    net, stored = Net(), values(Net())
    stored["step"] = stored.pop("last.bias")
    with pytest.warns(UserWarning, match=r"no value for the parameters 'last\.bias'"):
        assert ms.load_param_into_net(net, parameters(stored)) == (["last.bias"], ["step"])
    assert_same(net.last.weight, stored["last.weight"], exact=True)


def test_only_a_loose_load_drops_a_prefix_or_converts():
    net, stored = Net(), values(Net())
    wrapped = {"moments.last.bias": np.float32([9, 9])} | {f"net.{name}": x for name, x in stored.items()}
    with pytest.warns(UserWarning, match="no value"):
        assert ms.load_param_into_net(net, parameters(wrapped), strict_load=True) == (list(stored), list(wrapped))
    with pytest.warns(UserWarning, match="without their prefix"):
        assert ms.load_param_into_net(net, parameters(wrapped)) == ([], list(wrapped))
    assert_holds(net, stored)
    halves = {name: x.astype(np.float16) for name, x in stored.items()}
    with pytest.raises(RuntimeError, match="float16"):
        ms.load_param_into_net(net, parameters(halves), strict_load=True)
    ms.load_param_into_net(net, parameters(halves))
    assert_holds(net, {name: x.astype(np.float32) for name, x in halves.items()})


@pytest.mark.parametrize(
    ("bias", "cause"),
    [(np.zeros(3, "f"), r"float32\[3\]"), (np.int32([1, 2]), "int32"), (np.array([1e99, 0]), "range"), ("a", "string")],
)
def test_a_mismatch_changes_nothing(bias, cause, tmp_path):
    before = values(net := Net())
    ms.save_checkpoint(values(Net()) | {"last.bias": bias}, tmp_path / "a.ckpt")
    with pytest.raises(RuntimeError, match=rf"'last\.bias' is float32\[2\].*{cause}"):
        ms.load_checkpoint(tmp_path / "a.ckpt", net)
    with pytest.raises(ValueError, match=rf"'last\.bias'.*{cause}"):
        load_strictly(net, tmp_path / "a.ckpt")
    assert_holds(net, before)


@each_format
def test_a_strict_load_wants_every_parameter_and_allows_more(format, tmp_path):
    net, stored = Net(), values(Net())
    ms.save_checkpoint(stored, tmp_path / "a", append_dict={"step": 7}, format=format)
    load_strictly(net, (tmp_path / f"a.{format}").rename(tmp_path / "weights.bin"))
    assert_holds(net, stored)
    ms.save_checkpoint({k.replace("last.b", "moment1.last.b"): x + 1 for k, x in stored.items()}, tmp_path / "b.ckpt")
    with pytest.raises(ValueError, match=r"no value for the parameters 'last\.bias'"):
        load_strictly(net, tmp_path / "b.ckpt")
    assert_holds(net, stored)


@each_format
def test_a_file_cut_anywhere_changes_nothing(format, tmp_path):
    before, path = values(net := Net()), tmp_path / f"a.{format}"
    ms.save_checkpoint(Net(), path, format=format)
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match=r"is cut|is empty|has no value"):
            load_strictly(net, path)
    assert_holds(net, before)


def test_a_checksum_notices_any_changed_byte(tmp_path):
    path = tmp_path / "a.ckpt"
    ms.save_checkpoint(Net(), path, crc_check=True, append_dict=NOTE)
    whole = path.read_bytes()
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x84]) + whole[at + 1 :])
        with pytest.raises(ValueError, match="cannot load the checkpoint"):
            ms.load_checkpoint(path)
    with pytest.warns(UserWarning, match="no checksum"):
        ms.load_checkpoint(STORED / "plain.ckpt", crc_check=True)


def test_a_safetensors_checksum_is_mindspores(tmp_path):
    path = tmp_path / "a.safetensors"
    ms.save_checkpoint(TENSORS, path, append_dict=NUMBERS, crc_check=True, format="safetensors")
    with (
        safetensors.safe_open(path, "np") as ours,
        safetensors.safe_open(STORED / "checksum.safetensors", "np") as theirs,
    ):
        assert ours.metadata() == theirs.metadata() and "crc_num" in ours.metadata()


@pytest.mark.filterwarnings("error")
def test_a_safetensors_checksum_covers_names_and_values_that_are_not_loaded(tmp_path):
    path = tmp_path / "a.safetensors"
    saved = {"weight": sample((2, 2)), "step": np.int32(9), "low": np.int8(-4), "seed": np.uint64(2**63 + 5)}
    saved |= {"half": np.array([1.5], ms.bfloat16.numpy), "none": np.float32([]), "format": np.float32(1)}
    ms.save_checkpoint(saved, path, crc_check=True, format="safetensors")
    assert_same(ms.load_checkpoint(path, crc_check=True, format="safetensors"), saved, exact=True)
    whole = path.read_bytes()
    for at in [whole.index(b"weight"), *range(8 + int.from_bytes(whole[:8], "little"), len(whole))]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises(ValueError, match="checksum does not match"):
            ms.load_checkpoint(path, specify_prefix="half", format="safetensors")


@given(st.integers(0, 2**32 - 1), st.integers(0, 100_000))
def test_the_checksum_of_zeros_is_zlibs(crc, count):
    assert after_zeros(crc, count) == zlib.crc32(bytes(count), crc)


@each_format
def test_int4_is_refused_and_can_be_left_out(format):
    with pytest.raises(ValueError, match="'q' has the dtype 'Int4'"):
        ms.load_checkpoint(STORED / f"int4.{format}", format=format)
    rest = ms.load_checkpoint(STORED / f"int4.{format}", filter_prefix="q", crc_check=True, format=format)
    assert_same(rest, {"int8": TENSORS["int8"]}, exact=True)


def test_only_mindspores_metadata_names_dtypes(tmp_path):
    path, saved = tmp_path / "a.safetensors", {"w": np.int8([1, 2])}
    for metadata in (None, {"format": "pt", "w": "the first layer"}, {"format": "ms", "w": "Int8"}):
        safetensors.numpy.save_file(saved, path, metadata)
        assert_same(ms.load_checkpoint(path, format="safetensors"), saved, exact=True)
    safetensors.numpy.save_file(saved, path, {"format": "ms", "w": "HiFloat8"})
    with pytest.raises(ValueError, match="HiFloat8"):
        ms.load_checkpoint(path, format="safetensors")


def test_one_ranks_share_of_the_weights_gives_a_warning():
    with pytest.warns(UserWarning, match="remove_redundancy"):
        ms.load_checkpoint(STORED / "deduplicated.safetensors", format="safetensors")


@pytest.mark.parametrize(
    ("file", "cause"),
    [("no.ckpt", "does not exist"), ("", "folder"), ("write.py", "not a .ckpt"), ("plain.safetensors", "try format=")],
)
def test_a_wrong_file_is_named(file, cause):
    with pytest.raises(ValueError, match=cause):
        ms.load_checkpoint(STORED / file)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"enc_key": b"0" * 16}, NotImplementedError, "enc_key"),
        ({"async_save": "process"}, NotImplementedError, "async_save"),
        ({"format": "npz"}, ValueError, "format='npz'"),
        ({"append_dict": {"last.bias": 1}}, ValueError, "two entries"),
        ({"append_dict": {"list": [1]}}, TypeError, "'list' must be"),
        ({"append_dict": NOTE, "format": "safetensors"}, ValueError, "cannot hold 'note'"),
        ({"choice_func": lambda name: False}, ValueError, "nothing to save"),
    ],
)
def test_a_refused_save_writes_nothing(options, error, cause, tmp_path):
    with pytest.raises(error, match=cause):
        ms.save_checkpoint(Net(), tmp_path / "a", **options)
    assert not list(tmp_path.iterdir())


def test_parameters_of_one_name_are_refused(tmp_path):
    net = Net()
    net.last.bias.name = "first.bias"
    with pytest.raises(ValueError, match=r"first\.bias and last\.bias are both named"):
        ms.save_checkpoint(net, tmp_path / "a")


def test_a_save_that_fails_halfway_keeps_the_old_file(tmp_path):
    ms.save_checkpoint({"a": 1}, path := tmp_path / "a.ckpt")
    with pytest.raises(UnicodeEncodeError):
        ms.save_checkpoint({"a": 2, "\ud800": 3}, path)
    assert list(tmp_path.iterdir()) == [path] and ms.load_checkpoint(path)["a"].item() == 1


def test_a_background_save_keeps_the_values_of_its_call(tmp_path, monkeypatch):
    before, changed, write = values(net := Net()), threading.Event(), ckpt_format.write
    monkeypatch.setattr(ckpt_format, "write", lambda *args: changed.wait(60) and write(*args))
    ms.save_checkpoint(net, tmp_path / "a", async_save=True)
    net.last.bias += 1
    assert not (tmp_path / "a.ckpt").exists()
    changed.set()
    assert_same(ms.load_checkpoint(tmp_path / "a.ckpt"), before, exact=True)


def test_the_import_paths_load_no_format(run_python):
    script = """
        import sys, mindspore
        from mindspore.train.serialization import load_checkpoint
        assert load_checkpoint is mindspore.train.load_checkpoint is mindspore.load_checkpoint
        print({"google.protobuf", "safetensors"} & set(sys.modules))
    """
    assert run_python(script, (sys.executable, "-m", "sporec", "python")) == "set()"
