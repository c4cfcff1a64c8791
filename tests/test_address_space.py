"""Machine code loads wherever the system puts its pages."""

import sys

import numpy as np
import pytest

import sporec as ms

pytestmark = [pytest.mark.cpu_only, pytest.mark.skipif(sys.platform != "linux", reason="lays out Linux's mappings")]

# The only free pages near the libraries lie 3 GiB apart, so each new small mapping is far from the one before.
SCATTER_PAGES = """
import ctypes, mmap
import numpy as np

def scatter_pages(holes=300, apart=3 << 30):
    libc = ctypes.CDLL(None)
    libc.mmap.restype = ctypes.c_void_p

    def reserve(size):
        return libc.mmap(None, ctypes.c_size_t(size), 0, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, ctypes.c_long(0))

    start = reserve(holes * apart)
    while reserve(mmap.PAGESIZE) > start:
        pass
    for at in range(holes):
        libc.munmap(ctypes.c_void_p(start + at * apart + mmap.PAGESIZE), mmap.PAGESIZE)

x = np.linspace(1, 2, 64, dtype="float32")
"""
CHECK = "print(np.allclose(got, np.exp(x) * 1.5 + np.arctan(x)))"


def function(x):
    return ms.ops.exp(x) * 1.5 + ms.ops.atan(x)


def test_the_jit(run_python):
    script = "import sporec as ms\nf = ms.jit(lambda x: ms.ops.exp(x) * 1.5 + ms.ops.atan(x))\n"
    script += "f(ms.Tensor(x[:3]))\nscatter_pages()\ngot = f(ms.Tensor(x)).asnumpy()\n"
    assert run_python(SCATTER_PAGES + script + CHECK) == "True"


def test_a_bundle(run_python, tmp_path):
    ms.export(function, ms.Tensor(np.ones(64, "float32")), file_name=str(tmp_path / "net"), file_format="SPX")
    script = "import llvmlite.binding, sporec\nnet = sporec.load('net.spx')\nscatter_pages()\ngot = net(x)\n"
    assert run_python(SCATTER_PAGES + script + CHECK) == "True"


def test_an_emitted_module(run_python, tmp_path):
    from sporec._core.aot.capture import capture
    from sporec._core.aot.python_module import write_module
    from sporec.runtime.target import current_target

    program = capture(function, [ms.Tensor(shape=[64], dtype=ms.float32)._type])
    write_module(program, current_target(), tmp_path / "net.py")
    assert run_python(SCATTER_PAGES + "import net\nscatter_pages()\ngot = net.run(x)\n" + CHECK) == "True"
