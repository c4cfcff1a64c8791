"""The survey's rows under `jit`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

import mindspore as ms
from mindspore import ops
from plain.operators import cotangent
from plain.survey_rows import ROWS, inputs_of


def _tensors(name: str) -> list[ms.Tensor]:
    dtype = getattr(ms, ROWS[name].dtype)
    return [ms.Tensor(x, dtype if x.dtype == np.float32 else None) for x in inputs_of(ROWS[name])]


def forward(name: str) -> Callable[[], Any]:
    function, inputs = ROWS[name].ours, _tensors(name)

    @ms.jit
    def results(*inputs: ms.Tensor) -> Any:
        result = function(ops, *inputs)
        return result if isinstance(result, list | tuple) else [result]

    return lambda: results(*inputs)


def gradient(name: str) -> Callable[[], Any]:
    """The result is returned too. Else the compiler would leave out the forward pass, which PyTorch runs."""
    function, inputs, count = ROWS[name].ours, _tensors(name), ROWS[name].differentiated
    seed = ms.Tensor(cotangent(forward(name)()[0].shape))

    @ms.jit
    def results(seed: ms.Tensor, *inputs: ms.Tensor) -> Any:
        result, pullback = ms.vjp(lambda *floats: function(ops, *floats, *inputs[count:]), *inputs[:count])
        return [result, *pullback(seed)]

    return lambda: results(seed, *inputs)
