"""Wrote the files beside it, with release 0.1.0 (commit 1945f47). They are never to be written by a later one.

git worktree add ../released 1945f47
PYTHONPATH=../released/src:tests SPOREC_CPU=generic python tests/released/write.py
"""

import contextlib
import importlib
import inspect
import json
import pickle
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import released_programs as programs

import sporec as ms

HERE = Path(__file__).parent
PUBLIC_MODULES = """
amp common.initializer communication dataset dataset.transforms dataset.vision experimental.optim
experimental.optim.lr_scheduler hal mint mint.linalg mint.nn mint.nn.functional mint.special nn numpy numpy.fft
numpy.random ops scipy.linalg train
"""
LEAKED_HELPERS = {"add_submodules", "add_views", "find", "operators"}


def write_bundles(results):
    for name, (make, shapes, calls) in programs.BUNDLES.items():
        program = make()
        kinds = [
            ms.Tensor(shape=shape, dtype=x.dtype) if None in shape else ms.Tensor(x)
            for shape, x in zip(shapes, calls[0], strict=True)
        ]
        ms.export(program, *kinds, file_name=HERE / name, file_format=name.partition(".")[2].upper())
        for number, inputs in enumerate(calls):
            results[f"{name}/{number}"] = program(*map(ms.Tensor, inputs)).asnumpy()


def write_checkpoints(results):
    entries = programs.checkpoint_entries()
    ms.save_checkpoint(entries, HERE / "entries.ckpt", append_dict={"epoch": 3, "note": "größe"}, crc_check=True)
    ms.save_checkpoint(entries, HERE / "entries.safetensors", append_dict={"epoch": 3}, format="safetensors")
    for suffix in ("ckpt", "safetensors"):
        net, _, model = programs.training(seed=1)
        with tempfile.TemporaryDirectory() as folder:
            config = ms.CheckpointConfig(1, keep_checkpoint_max=9, format=suffix)
            model.train(3, programs.training_data(), [ms.ModelCheckpoint("net", folder, config)])
            shutil.copyfile(Path(folder, f"net-2_1.{suffix}"), HERE / f"resume.{suffix}")
    for weight in net.trainable_params():
        results[f"trained/{weight.name}"] = weight.asnumpy()


def write_pickles(results):
    stored = {name: pickle.dumps(make()) for name, (make, _) in programs.PICKLES.items()}
    for name, (_, use) in programs.PICKLES.items():
        results[f"pickle/{name}"] = use(pickle.loads(stored[name])).asnumpy()
    stored["saver"] = pickle.dumps(relative_saver())
    (HERE / "objects.pickle").write_bytes(pickle.dumps(stored))


def relative_saver():
    saver = ms.ModelCheckpoint("net")
    saver._directory = Path()  # it was made absolute, and the file must hold no path of this machine
    return saver


def public_things():
    """Each with its path from `sporec`."""
    owners = {"": ms, "Tensor.": ms.Tensor}
    owners |= {f"{path}.": importlib.import_module(f"sporec.{path}") for path in PUBLIC_MODULES.split()}
    for prefix, owner in owners.items():
        for name in sorted({*dir(owner), *getattr(owner, "__all__", [])}):
            if name.startswith("_") or name in LEAKED_HELPERS:
                continue
            thing = getattr(owner, name)
            # A module that is no package also shows the helpers that it imports.
            if owner is ms.Tensor or hasattr(owner, "__path__") or inspect.getmodule(thing) is owner:
                yield prefix + name, thing


def write_pickled_names():
    """For each module that a pickle can name: the names in it, and a public path to each."""
    modules = defaultdict(dict)
    for path, thing in public_things():
        with contextlib.suppress(AttributeError, TypeError, pickle.PicklingError):
            if thing.__module__.startswith("sporec") and pickle.loads(pickle.dumps(thing)) is thing:
                modules[thing.__module__].setdefault(thing.__qualname__, path)
    lines = [f"{json.dumps(module)}: {json.dumps(names)}" for module, names in sorted(modules.items())]
    (HERE / "pickled_names.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    if Path(ms.__file__).with_name("_core").exists():
        raise SystemExit("this is not release 0.1.0")
    ms.set_seed(0)
    results = {}
    write_bundles(results)
    write_checkpoints(results)
    write_pickles(results)
    write_pickled_names()
    np.savez_compressed(HERE / "results.npz", **results)
