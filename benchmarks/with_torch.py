"""The workloads in PyTorch: eager, under torch.compile, and exported to ONNX Runtime."""

from __future__ import annotations

import io
import os
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from workloads import Arrays


def reshape(x: Tensor, y: Tensor, z: Tensor) -> Tensor:
    return (x + y).reshape(3, 2) + z.reshape(3, 2)


def reduce(x: Tensor) -> tuple[Tensor, ...]:
    return x.mean(0), x.mean(1), x.mean(-1), x.mean((0, 1)), x.mean(), x.sum(0), x.sum(2), x.amax(0), x.amax(2)


def cast(x: Tensor, y: Tensor, z: Tensor) -> tuple[Tensor, ...]:
    return x.float(), y.int(), x.half(), y.int(), z.half()


def max_pool(x: Tensor) -> Tensor:
    return functional.max_pool2d(x, 2, 2)


def gelu(x: Tensor, gate: Tensor) -> Tensor:
    return functional.gelu(x, approximate="tanh") * gate


def softmax(x: Tensor) -> Tensor:
    return x.softmax(-1)


def layer_norm(x: Tensor, residual: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
    return functional.layer_norm(x + residual, [int(x.shape[1])], gamma, beta, 1e-5)


def newton(a: Tensor) -> Tensor:
    x = a
    while ((x * x - a).abs() / a).max() > 1e-5:
        x = 0.5 * (x + a / x)
    return x


def newton_in_one_graph(a: Tensor) -> Tensor:
    return torch.while_loop(lambda x: ((x * x - a).abs() / a).max() > 1e-5, lambda x: (0.5 * (x + a / x),), (a + 0,))[0]


class _Exported(torch.nn.Module):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function

    def forward(self, *args: Tensor) -> Any:
        return self.function(*args)


def _onnx_runtime(function: Callable[..., Any], arrays: Arrays) -> Callable[[], Any]:
    import onnxruntime

    model, names = io.BytesIO(), [f"input{at}" for at in range(len(arrays))]
    scripted = torch.jit.script(function) if function is newton else function  # scripting keeps the loop
    inputs = tuple(map(torch.from_numpy, arrays))
    torch.onnx.export(_Exported(scripted).eval(), inputs, model, input_names=names, opset_version=20, dynamo=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = len(os.sched_getaffinity(0)), 3
    session, feed = onnxruntime.InferenceSession(model.getvalue(), options), dict(zip(names, arrays, strict=True))
    outputs = [output.name for output in session.get_outputs()]
    return lambda: session.run(outputs, feed)


def prepare(runner: str, name: str, arrays: Arrays) -> Callable[[], Any]:
    torch.set_grad_enabled(False)
    function = globals()[name]
    if runner == "ONNX Runtime":
        return _onnx_runtime(function, arrays)
    if runner == "torch.compile":
        function = globals().get(f"{name}_in_one_graph", function)
        function = torch.compile(function, dynamic=False, options={"freezing": True})
    inputs = [torch.tensor(array) for array in arrays]

    def call() -> Any:
        result = function(*inputs)
        return [part.numpy() for part in result] if type(result) is tuple else result.numpy()

    return call
