"""Both ways from Numba source to machine code: Numba's private stages, and its public API."""

import ctypes
import itertools
import operator
import os
import subprocess
import sys

import numba
import pytest
from numba import types
from test_runtime import undefined_symbols

from sporec.codegen.cpu.kernels import PRELUDE
from sporec.runtime.cpu import loader, toolchain
from sporec.runtime.extending import define
from sporec.runtime.target import current_target

pytestmark = pytest.mark.cpu_only


@pytest.fixture(params=["private", "public"])
def build(request, monkeypatch):
    if request.param == "public":
        monkeypatch.setattr(numba, "__version__", "0.999.0")
    elif not numba.__version__.startswith(toolchain.PIPELINE_RELEASE):
        pytest.skip("the private stages are those of another release")

    def build(body):
        function = loader.defined("f", f"{PRELUDE}@njit\ndef f(a, b, c):\n{body}")
        code = toolchain.build_object({"kernel": function}, current_target())
        if sys.platform == "linux":
            assert undefined_symbols(code) == set()
        library = loader.Library(code, ["kernel"])
        compiled = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 4)(library.addresses["kernel"])
        compiled.library = library
        return compiled, function.py_func

    return build


LOOPS = """
    total, last = 0, -99
    for i in range(a, b, c):
        for j in range(i):
            if j == 2:
                continue
            if j > 4:
                break
            total += i * j
        last = i
    for i in range(b, a, -2):
        total, last = last, total + i
    for i in range(a, b):
        while i > 0 and total != 7:
            total, i = total + 1, i - 3
    return total * 1000 + (last if a < b else a)
"""


def test_loops_and_branches_run_as_in_python(build):
    compiled, python = build(LOOPS)
    for args in itertools.product([-5, 0, 1, 9], [-6, 0, 8, 9], [-3, -1, 1, 4]):
        assert compiled(*args) == python(*args), args


def test_indices_divide_as_in_python(build):
    forms = [f"a {sign} {divisor}" for sign in ("//", "%") for divisor in ("b", 1, 8, 7, -1, -4, 2**62 + 1)]
    compiled, python = build(
        "".join(f"    if c == {at}:\n        return {x}\n" for at, x in enumerate(forms)) + "    return 0"
    )
    numbers = [1 - 2**63, -57, -56, -8, -1, 1, 7, 56, 57, 2**63 - 1]
    for args in itertools.product([0, *numbers], numbers, range(len(forms))):
        assert compiled(*args) == python(*args), args
    assert compiled(5, 0, forms.index("a // b")) == compiled(5, 0, forms.index("a % b")) == 0
    assert compiled(-(2**63), -1, forms.index("a % b")) == 0  # the processor would trap


@pytest.mark.skipif(numba.version_info.short < (0, 68), reason="earlier releases forget that these are literals")
def test_a_call_may_have_more_arguments_than_python_passes_directly(build):
    walk = "1, 0, " * 9 + "3, 1"
    compiled, _ = build(
        "    y, x, offsets = buffer(a, int64), buffer(b, int64), buffer(c, int64)\n"
        f"    multiply_tile(y, 0, 1, x, offsets, 0, x, 0, 1, 1, 1, 1, 1, 1, {walk})\n"
        "    return 0"
    )
    y, x, offsets = (ctypes.c_int64 * 1)(), (ctypes.c_int64 * 3)(2, 3, 4), (ctypes.c_int64 * 1)()
    compiled(*map(ctypes.addressof, (y, x, offsets)))
    assert y[0] == 4 + 9 + 16


def test_an_operator_may_gain_an_overload_between_builds(build):
    """The runner is often built before the vectors are imported."""
    assert build("    return a ^ b")[0](6, 3, 0) == 5
    define(operator.xor, lambda *_: (numba.int64, lambda context, builder, _, b: b), types.CPointer, types.Integer)
    assert build("    return words_at(a) ^ b")[0](6, 3, 0) == 3


def test_a_mistyped_kernel_is_refused(build):
    with pytest.raises(numba.TypingError):
        build("    return a + words_at(b)")


PROGRAM = """
import hashlib, sys
import numba
import numpy as np
numba.__version__ = sys.argv[1]
import sporec as ms

@ms.jit
def f(x, w):
    return ms.ops.softmax(ms.ops.tanh(x @ w)).half()

x, w = (ms.Tensor(np.random.default_rng(0).normal(size=shape).astype("float32")) for shape in ((40, 33), (33, 21)))
print(hashlib.sha256(f(x, w).asnumpy().tobytes()).hexdigest(), "sporec.runtime.cpu.pipeline" in sys.modules)
"""


def test_another_release_gives_the_same_bits_without_the_private_stages(tmp_path):
    script = tmp_path / "program.py"
    script.write_text(PROGRAM)

    def run(release):
        env = {**os.environ, "SPOREC_CACHE_DIR": str(tmp_path / release), "SPOREC_NUM_THREADS": "1"}
        return subprocess.check_output([sys.executable, script, release], env=env, text=True).split()

    assert run("0.999.0") == [run(numba.__version__)[0], "False"]
