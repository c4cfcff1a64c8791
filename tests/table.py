"""The operator table's harness. A row runs in several ways, always against an independent reference.

Compiling every row in every way takes long. So a plain run checks each row's eager result and gradient, and a
sample of the rest that changes with each commit; `pytest --full` checks it all.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
from support import assert_differentiates, assert_same, floats_in, open_sizes, tensors

import sporec as ms
from sporec.runtime.cuda import current_device

ONE_IN = 16


@dataclass
class Case:
    name: str
    function: Any
    reference: Any
    args: tuple
    symbolic: bool = True  # False if the operator needs to know a size while compiling
    smooth: bool = True  # False if finite differences cannot check the gradient at these inputs
    fallbacks: bool = False  # True for linear algebra that runs in LAPACK


def case(name, function, reference, *args, **how):
    return Case(name, function, reference, args, **how)


def same(name, function, *args, **how):
    """A row whose code means the same for NumPy arrays."""
    return case(name, function, function, *args, **how)


def _expected(row):
    with np.errstate(all="ignore"):
        return row.reference(*(np.copy(x) if isinstance(x, np.ndarray) else x for x in row.args))


def _eager(row):
    assert_same(row.function(*tensors(row.args)), _expected(row))


def _compiled(row, signature=None):
    function = ms.jit(row.function, signature)
    assert_same(function(*tensors(row.args)), _expected(row))
    assert row.fallbacks or not ms.explain(function, *tensors(row.args)).fallbacks


def _symbolic(row):
    _compiled(row, open_sizes(row.args))


def _gpu(row):
    ms.set_context(device_target="GPU")
    _compiled(row)


def _gpu_other_ways(row):
    ms.set_context(device_target="GPU")
    _eager(row)
    _compiled(row, open_sizes(row.args) if row.symbolic else None)


def _gradient(row, compiled=False):
    if not floats_in(row.function(*tensors(row.args))):
        pytest.skip("no result is a float")
    assert_differentiates(row.function, *row.args, symbolic=row.symbolic, compiled=compiled)


def _compiled_gradient(row):
    _gradient(row, compiled=True)


def table_test(rows, one_in=ONE_IN):
    """The test function for a list of rows. Assign it to a name that starts with `test_`."""
    runs = []
    for row in rows:
        has_gradient = row.smooth and any(isinstance(x, np.ndarray) and x.dtype.kind == "f" for x in row.args)
        ways = [_eager, _compiled, _gpu, _gpu_other_ways] + [_symbolic] * row.symbolic
        ways += [_gradient, _compiled_gradient] * has_gradient
        for way in ways:
            name = f"{row.name}-{way.__name__[1:]}"
            marks = () if way in (_eager, _gradient) else pytest.mark.sampled(one_in)
            runs.append(pytest.param(row, way, id=name, marks=marks))

    @pytest.mark.parametrize(("row", "way"), runs)
    def test(row, way, monkeypatch):
        if way is _gpu_other_ways and current_device().is_emulated:
            monkeypatch.setattr(current_device(), "backwards", True)
        way(row)

    return test
