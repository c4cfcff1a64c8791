"""Writes the stubs through which editors and type checkers see the API. Run it after changing a public name.

The operators, Tensor's methods and the `mindspore` alias are put together at import, where no such tool looks.
A module offers what `dir` lists for it.
"""

from __future__ import annotations

import argparse
import pkgutil
import sys
import textwrap
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from stub_writer import HEADER, Stub, is_written_out

import sporec
from sporec._compat.views import VIEWS
from sporec._core.tensors.methods import ATTACHED
from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor

SOURCE = Path(__file__).resolve().parents[1] / "src"
ALIAS_STUBS = SOURCE / "mindspore-stubs"
METHOD_NAMES = SOURCE / "sporec/_core/tensors/method_names.py"

DTYPES = "sporec.common.dtype"
STAGES = ("sporec.codegen", "sporec.frontend", "sporec.typeinfer")
PRIVATE_PATHS = "_c_expression common._monad ops._grad ops._grad.grad_base ops._primitive_cache parallel._utils"
# The modules whose source does not show their names. What several of them offer is declared in the first.
ASSEMBLED = """
    ops.functional ops.operations ops._listed ops ops.operations._grad_ops ops.composite ops.primitive
    ops._grad.grad_base nn._listed
    mint.nn.functional mint.nn mint mint.linalg mint.special nn nn.layer numpy numpy.fft common dtype runtime
"""


def _modules_under(package: ModuleType) -> Iterator[str]:
    for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if "._" not in found.name and found.name not in STAGES:
            yield found.name
            module = import_module(found.name)
            if found.ispkg and found.name != "sporec.runtime":  # the modules in that one are a stage
                yield from _modules_under(module)


def public_paths() -> list[str]:
    """Every import path of MindSpore's that sporec has."""
    files = ["sporec", *_modules_under(sporec), *(f"sporec.{path}" for path in PRIVATE_PATHS.split())]
    return sorted({*files, *VIEWS})


def offered(path: str) -> dict[str, Any]:
    module = import_module(path)
    things = {name: getattr(module, name) for name in dir(module) if not name.startswith("__")}
    return {name: x for name, x in things.items() if not (name.startswith("_") and isinstance(x, ModuleType))}


def _without_modules(things: dict[str, Any]) -> dict[str, Any]:
    return {name: thing for name, thing in things.items() if not isinstance(thing, ModuleType)}


def _as_alias(path: str) -> str:
    return "mindspore" + path.removeprefix("sporec")


class Api:
    def __init__(self) -> None:
        self._offered = {path: offered(path) for path in public_paths()}
        # Stubs without a module, for the many paths that show all operators or all layers to import from.
        self._shared = {
            "sporec.ops._listed": _without_modules(self._offered["sporec.ops"]),
            "sporec.nn._listed": _without_modules(self._in_all("sporec.nn")),
        }
        self._offered |= self._shared
        # Which module declares a thing, by its id and the name that it is offered under.
        self._homes = {(id(thing), name): DTYPES for name, thing in self._offered[DTYPES].items()}
        self._starred: dict[str, dict[str, Any]] = {}  # what `import *` takes from each stub that is written so far

    def files(self) -> dict[Path, str]:
        assembled = [f"sporec.{path}" for path in ASSEMBLED.split()]
        # Pyright takes a module as an attribute of its package only where the package says so.
        parents = [path for path, things in self._offered.items() if len(_without_modules(things)) < len(things)]
        with_stubs = dict.fromkeys([*assembled, *parents, *sorted(VIEWS)])
        files = {self._file(SOURCE / "sporec", path): self._own_stub(path) for path in with_stubs}
        aliased = [path for path in self._offered if path not in self._shared]
        return files | {self._file(ALIAS_STUBS, path): self._alias_stub(path) for path in aliased}

    def _file(self, root: Path, path: str) -> Path:
        place = root.joinpath(*path.split(".")[1:])
        has_children = any(other.startswith(f"{path}.") for other in self._offered)
        is_folder = root != ALIAS_STUBS and (place / "__init__.py").exists()
        return place / "__init__.pyi" if has_children or is_folder else place.with_suffix(".pyi")

    def _place_of(self, module: ModuleType, parent: str, name: str) -> tuple[str, str]:
        """The package that holds a module which `parent` offers, and the module's name in it."""
        child = f"{parent}.{name}"
        path = child if child in self._offered else module.__name__
        if path not in self._offered:
            raise SystemExit(f"{parent} offers the module {module.__name__}, which is not public")
        package, _, own = path.rpartition(".")
        return package, own

    def _take_by_star(self, stub: Stub, things: dict[str, Any]) -> dict[str, Any]:
        """Import all of the earlier stubs that fit, the largest first. Gives what is left."""
        left = dict(things)
        for path, names in sorted(self._starred.items(), key=lambda item: -len(item[1])):
            is_within = self._offered[path].keys() <= things.keys()  # jedi takes all of it, whatever `__all__` says
            if is_within and all(left.get(name) is thing for name, thing in names.items()):
                stub.export_all(path)
                left = {name: thing for name, thing in left.items() if name not in names}
        return left

    def _own_stub(self, path: str) -> str:
        things = self._offered[path]
        stub = Stub(things)
        left = self._take_by_star(stub, things)
        for name, thing in left.items():
            if isinstance(thing, ModuleType):
                stub.export(*self._place_of(thing, path, name), name)
            elif home := self._homes.get((id(thing), name)):
                stub.export(home, name, name)
            elif is_written_out(thing, name):
                stub.export(thing.__module__, thing.__name__, name)
            elif isinstance(thing, type) and (home := self._homes.get((id(thing), thing.__name__))):
                stub.export(home, thing.__name__, name)
            else:
                stub.declare(name, thing)
                if callable(thing):
                    self._homes[id(thing), name] = path
        if path == "sporec":
            stub.declare("__version__", sporec.__version__)
            stub.declare("_release", sporec.__version__)
        if path not in VIEWS:
            listed = self._in_all(path)
            stub.list_all(listed)
            if listed and len(_without_modules(listed)) == len(listed):
                self._starred[path] = listed
        return stub.text()

    def _in_all(self, path: str) -> dict[str, Any]:
        things = self._offered[path]
        names = getattr(sys.modules[path], "__all__", ()) if path in sys.modules else things
        return {name: things[name] for name in names if name in things}

    def _alias_stub(self, path: str) -> str:
        things = self._offered[path]
        stub = Stub(things)
        contents = _without_modules(things)
        if path in VIEWS or path in self._starred:
            stub.export_all(path)
            taken = self._starred.get(path) or [name for name in contents if not name.startswith("_")]
            contents = {name: thing for name, thing in contents.items() if name not in taken}
        else:
            stub.list_all(self._in_all(path))
        for name in contents:
            stub.export(path, name, name)
        for name, thing in things.items():
            if isinstance(thing, ModuleType):
                package, own = self._place_of(thing, path, name)
                stub.export(_as_alias(package), own, name)
        if path in ("sporec", "sporec.version"):
            stub.declare("__version__", sporec.__version__)
        return stub.text()


def _attached_to(owner: type) -> dict[str, Any]:
    return {name: vars(owner)[name] for name in sorted(name for cls, name in ATTACHED if cls is owner)}


def method_files() -> dict[Path, str]:
    """The names of the methods, for their placeholders, and their signatures, on the classes that Tensor inherits."""
    tensor, parameter = _attached_to(Tensor), _attached_to(Parameter)
    names = f'''{HEADER}"""The methods that the operators attach. The stub beside this file has their signatures."""

TENSOR_METHODS = """
{textwrap.fill(" ".join(tensor), 116)}
""".split()

PARAMETER_METHODS = """
{textwrap.fill(" ".join(parameter), 116)}
""".split()


class TensorMethods:
    __slots__ = ()


class ParameterMethods(TensorMethods):
    __slots__ = ()
'''
    stub = Stub([*tensor, *parameter])
    stub.add("TENSOR_METHODS: list[str]\nPARAMETER_METHODS: list[str]")
    stub.declare_methods("TensorMethods", tensor)
    stub.declare_methods("ParameterMethods(TensorMethods)", parameter)
    return {METHOD_NAMES: names, METHOD_NAMES.with_suffix(".pyi"): stub.text()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    is_check = parser.parse_args().check
    if Path(sporec.__file__).resolve().parents[1] != SOURCE:
        raise SystemExit(f"this imports {sporec.__file__}, which is not the sporec in {SOURCE}")
    files = Api().files() | method_files()
    files[ALIAS_STUBS / "py.typed"] = "partial\n"  # modules that only MindSpore itself has still resolve to it
    changed = [path for path, text in files.items() if not path.exists() or path.read_text(encoding="utf-8") != text]
    unwanted = [path for path in SOURCE.rglob("*.pyi") if path not in files]
    if is_check:
        if stale := [str(path.relative_to(SOURCE)) for path in (*changed, *unwanted)]:
            sys.exit("\n".join(["Out of date; run `python tools/generate_api.py`:", *stale]))
        return
    for path in changed:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(files[path], encoding="utf-8")
    for path in unwanted:
        path.unlink()
    print(f"wrote {len(changed)} files and removed {len(unwanted)}")


if __name__ == "__main__":
    main()
