"""The survey's rows in eager PyTorch."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from plain.operators import cotangent
from plain.survey_rows import ROWS, inputs_of
from plain.with_torch import own_gradient


def _tensors(name: str) -> list[torch.Tensor]:
    dtype = getattr(torch, ROWS[name].dtype)
    return [x.to(dtype) if x.is_floating_point() else x for x in map(torch.tensor, inputs_of(ROWS[name]))]


def forward(name: str) -> Callable[[], Any]:
    function, inputs = ROWS[name].in_torch(torch), _tensors(name)

    def results() -> Any:
        result = function(*inputs)
        return result if isinstance(result, list | tuple) else [result]

    return results


def gradient(name: str) -> Callable[[], Any]:
    function, inputs = ROWS[name].in_torch(torch), _tensors(name)
    seed = torch.tensor(cotangent(function(*_tensors(name)).shape))
    floats = [x.requires_grad_() for x in inputs[: ROWS[name].differentiated]]

    def results() -> Any:
        result = function(*inputs)
        return [result.detach(), *(own_gradient(x, seed) for x in torch.autograd.grad(result, floats, seed))]

    return results
