"""The workloads in PyTorch: eager, under torch.compile, and exported to ONNX Runtime."""

from __future__ import annotations

import io
import itertools
import os
from collections.abc import Callable
from typing import Any

import torch
from models import BATCHES, MODELS, MOMENTUM, TRAINING, Model, Training, random_weight
from networks import Networks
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


class TorchNetworks(Networks):
    linear, relu, relu6 = map(staticmethod, (functional.linear, torch.relu, functional.relu6))
    tanh, arange, attend = map(staticmethod, (torch.tanh, torch.arange, functional.scaled_dot_product_attention))
    batch_norm = staticmethod(functional.batch_norm)

    def convolve(self, x: Tensor, kernel: Tensor, stride: int, padding: int, groups: int) -> Tensor:
        return functional.conv2d(x, kernel, None, stride, padding, 1, groups)

    def max_pool(self, x: Tensor, size: int) -> Tensor:
        return functional.max_pool2d(x, size, 2, size % 2)

    def gelu(self, x: Tensor, approximate: bool) -> Tensor:
        return functional.gelu(x, approximate="tanh" if approximate else "none")

    def normalise(self, x: Tensor, gamma: Tensor, beta: Tensor, epsilon: float) -> Tensor:
        return functional.layer_norm(x, [int(x.shape[-1])], gamma, beta, epsilon)

    def take(self, table: Tensor, rows: Tensor) -> Tensor:
        return functional.embedding(rows, table)

    def store(self, cache: Tensor, position: Tensor, row: Tensor) -> Tensor:
        cache[:, position[None].long()] = row
        return cache

    def fold(self, step: Callable[[Tensor, Tensor], Tensor], steps: Tensor) -> Tensor:
        state = torch.zeros_like(steps[0])
        for x in steps:
            state = step(state, x)
        return state


class TorchTraining(TorchNetworks):
    def batch_norm(self, x: Tensor, *statistics: Tensor) -> Tensor:
        return functional.batch_norm(x, *statistics, training=True)


class _Weighted(torch.nn.Module):
    """A network with its weights as Parameters, which torch.compile freezes and ONNX takes as initialisers."""

    def __init__(self, network: str, inputs: list[Tensor], is_trained: bool = False) -> None:
        super().__init__()
        self.network, self.is_trained = network, is_trained
        getattr(TorchNetworks(self.make_weight), network)(*inputs)

    def make_weight(self, name: str, shape: tuple[int, ...]) -> Tensor:
        is_trained = self.is_trained and "moving" not in name
        weight = torch.nn.Parameter(torch.tensor(random_weight(name, shape)), is_trained)
        self.register_parameter(name.replace(".", "_"), weight)
        return weight

    def forward(self, *args: Tensor) -> Any:
        kind = TorchTraining if self.is_trained else TorchNetworks
        networks = kind(lambda name, shape: getattr(self, name.replace(".", "_")))
        return getattr(networks, self.network)(*args)


class _Exported(torch.nn.Module):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function

    def forward(self, *args: Tensor) -> Any:
        return self.function(*args)


def _onnx_runtime(function: Callable[..., Any], arrays: Arrays, caches: int = 0) -> Callable[[], Any]:
    """The last `caches` results of a call are the last inputs of the next."""
    import onnxruntime

    model, names = io.BytesIO(), [f"input{at}" for at in range(len(arrays))]
    scripted = torch.jit.script(function) if function is newton else function  # scripting keeps the loop
    inputs = tuple(map(torch.from_numpy, arrays))
    torch.onnx.export(_Exported(scripted).eval(), inputs, model, input_names=names, opset_version=20, dynamo=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = len(os.sched_getaffinity(0)), 3
    session, feed = onnxruntime.InferenceSession(model.getvalue(), options), dict(zip(names, arrays, strict=True))
    outputs = [output.name for output in session.get_outputs()]

    def call_with_caches() -> Any:
        results = session.run(outputs, feed)
        feed.update(zip(names[-caches:], results[-caches:], strict=True))
        return results[:-caches]

    return call_with_caches if caches else lambda: session.run(outputs, feed)


def _prepare_model(runner: str, model: Model, arrays: Arrays) -> Callable[[], Any]:
    caches = model.caches()
    inputs = [torch.tensor(array) for array in arrays + caches]
    net = _Weighted(model.network, inputs).eval()
    if runner == "ONNX Runtime":
        return _onnx_runtime(net, arrays + caches, len(caches))
    if runner == "torch.compile":
        from torch._inductor import config

        config.freezing = True  # as an option of torch.compile, it would come too late for the tracer
        torch.compiler.reset()  # all rows share `forward`, which may be compiled only so many times
        net = torch.compile(net, dynamic=False, fullgraph=True)
    return (lambda: net(*inputs)[0].numpy()) if caches else lambda: net(*inputs).numpy()


def _prepare_training(runner: str, model: Training, arrays: Arrays) -> Callable[[], Any]:
    inputs = [torch.tensor(array) for array in arrays]
    batches = itertools.cycle(zip(inputs[:BATCHES], [labels.long() for labels in inputs[BATCHES:]], strict=True))
    net, rate = _Weighted(model.network, inputs[:1], is_trained=True), model.rate
    if torch.distributed.is_initialized():
        net = torch.nn.parallel.DistributedDataParallel(net, gradient_as_bucket_view=True, static_graph=True)
    weights = [weight for weight in net.parameters() if weight.requires_grad]
    if model.optimizer == "Adam":
        optimizer = torch.optim.Adam(weights, rate, fused=True)
    else:
        optimizer = torch.optim.SGD(weights, rate, MOMENTUM, fused=True)

    def loss_of(x: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(net(x), labels)

    if runner == "torch.compile":
        from torch._inductor import config

        config.freezing = False
        torch.compiler.reset()
        loss_of = torch.compile(loss_of, dynamic=False, fullgraph=True)

    def step() -> Any:
        optimizer.zero_grad()
        (loss := loss_of(*next(batches))).backward()
        optimizer.step()
        return loss.detach().numpy()

    return step


def prepare(runner: str, name: str, arrays: Arrays) -> Callable[[], Any]:
    torch.set_grad_enabled(name in TRAINING)
    if name in TRAINING:
        return _prepare_training(runner, TRAINING[name], arrays)
    if name in MODELS:
        return _prepare_model(runner, MODELS[name], arrays)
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
