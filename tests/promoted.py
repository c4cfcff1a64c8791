"""Running a program on NumPy, and then with every compile forced."""

import io
import os
import warnings
from contextlib import redirect_stderr, redirect_stdout

import numpy as np
import pytest

import sporec as ms
from sporec import Tensor, nn
from sporec._core.sites import outcomes


def ramp(*shape):
    return Tensor(np.arange(1, np.prod(shape) + 1, dtype=np.float32).reshape(shape))


def plain(value):
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return pytest.approx(value.asnumpy().copy(), rel=1e-5, abs=1e-6) if isinstance(value, Tensor) else value


def unwrapped(value):
    return list(map(unwrapped, value)) if isinstance(value, list) else getattr(value, "expected", value)


def same(program):
    """Compares what a generator function yields, prints and warns of. Returns what was promoted, as text."""
    seen = []
    outcomes._outcomes.clear()
    for setting in ("never", "always"):
        ms.set_context(promotion=setting)
        ms.set_seed(0)
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
            with warnings.catch_warnings(record=True) as warned:
                warnings.simplefilter("always")
                values = [plain(value) for value in program()]
        seen.append([values, printed.getvalue(), [str(item.message) for item in warned]])
    assert unwrapped(seen[1]) == seen[0], seen
    return str(ms.explain())


def cell_of(construct, **members):
    cell = type("Made", (nn.Cell,), {"construct": construct})()
    for name, member in members.items():
        setattr(cell, name, member)
    return cell


def looking(function):
    """The same function, which the front end has to refuse."""
    return lambda *args: os.getpid() and function(*args)
