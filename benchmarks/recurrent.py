"""LSTM and GRU: inference beside PyTorch and ONNX Runtime, and a training step with SGD beside PyTorch."""

from __future__ import annotations

import argparse
import io
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import machine
import numpy as np
import onnxruntime
import torch
from interleaved import require_same, seconds_in_turn

import sporec as ms
from sporec import nn

RATE = 0.01
Calls = dict[str, Callable[[], list[Any]]]


class Shape(NamedTuple):
    batch: int
    steps: int
    inputs: int
    width: int
    layers: int
    directions: int

    def __str__(self) -> str:
        ways = ", both ways" if self.directions == 2 else ""
        return f"{self.layers}x{self.width}{ways}, batch {self.batch}, {self.steps} steps"

    def multiply_adds(self, gates: int, trains: bool) -> int:
        """Training takes each product three times, but needs no gradient for the first layer's input."""
        fed = self.inputs + (self.layers - 1) * self.directions * self.width
        depth = fed + self.layers * self.width
        each = self.batch * self.steps * self.directions * gates * self.width
        return each * (3 * depth - self.inputs if trains else depth)


SHAPES = [
    Shape(1, 100, 128, 128, 2, 1),
    Shape(1, 100, 256, 256, 2, 2),
    Shape(1, 100, 512, 512, 1, 1),
    Shape(32, 50, 128, 128, 2, 2),
    Shape(64, 50, 256, 256, 2, 1),
    Shape(32, 35, 512, 512, 1, 2),
]
GATES = {"LSTM": 4, "GRU": 3}


def twins(kind: str, shape: Shape) -> tuple[Any, Any]:
    """The layer in sporec and in PyTorch, with the same weights."""
    sizes, both_ways = (shape.inputs, shape.width, shape.layers), shape.directions == 2
    ours, theirs = (getattr(module, kind)(*sizes, bidirectional=both_ways) for module in (nn, torch.nn))
    for name, weight in theirs.named_parameters():
        getattr(ours, name).set_data(ms.Tensor(weight.detach().numpy()))
    return ours, theirs


def inference(ours: Any, theirs: Any, x: Any) -> Calls:
    given, same, exported = ms.Tensor(x), torch.from_numpy(x), io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(theirs.eval(), (same,), exported, input_names=["x"], dynamo=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = machine.CORES
    options.add_session_config_entry("session.force_spinning_stop", "1")  # between calls, where others are timed
    session, compiled = onnxruntime.InferenceSession(exported.getvalue(), options), ms.jit(lambda x: ours(x))
    return {
        "sporec": lambda: [compiled(given)[0].asnumpy()],
        "PyTorch": torch.inference_mode()(lambda: [theirs(same)[0].numpy()]),
        "ONNX Runtime": lambda: session.run(None, {"x": x})[:1],
    }


def training(ours: Any, theirs: Any, x: Any) -> Calls:
    """Each call gives the loss, and the gradients of the first layer's weights."""
    given, same, names = ms.Tensor(x), torch.from_numpy(x), ("weight_ih_l0", "weight_hh_l0")
    weights = ours.trainable_params()
    optimizer, peer = nn.SGD(weights, RATE), torch.optim.SGD(theirs.parameters(), RATE)
    loss_and_gradients = ms.value_and_grad(lambda x: (ours(x)[0] - 0.5).square().mean(), None, weights)

    @ms.jit
    def step(x: Any) -> Any:
        loss, gradients = loss_and_gradients(x)
        optimizer(gradients)
        return loss

    def with_torch() -> Any:
        peer.zero_grad()
        loss = (theirs(same)[0] - 0.5).square().mean()
        loss.backward()
        peer.step()
        return loss.detach().numpy()

    starts = [getattr(theirs, name).detach().numpy().copy() for name in names]
    losses = step(given).asnumpy(), with_torch()
    moves = [
        [
            np.asarray(getattr(net, name).detach() if net is theirs else getattr(net, name)) - start
            for net in (ours, theirs)
        ]
        for name, start in zip(names, starts, strict=True)
    ]
    require_same(
        "the first step", *zip(losses, *moves, strict=True), tolerance=1e-2
    )  # a move is near a weight's last bit
    return {"sporec": lambda: [step(given).asnumpy()], "PyTorch": lambda: [with_torch()]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=GATES, default=list(GATES))
    parser.add_argument("--shapes", nargs="+", type=int, default=range(len(SHAPES)), help="their positions")
    parser.add_argument("--work", nargs="+", choices=["inference", "training"], default=["inference", "training"])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--duration", type=float, default=0.1, help="seconds of each runner in each round")
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(machine.CORES)
    peak = machine.fma_peak()
    print(f"{machine.CORES} cores, {peak / 1e9:.0f} GFLOP/s at the peak\n")
    print("| layer | work | sporec, ms | PyTorch | ONNX Runtime | best peer / sporec | of the FMA peak |")
    print("|---|---|---|---|---|---|---|")
    for work in args.work:
        for kind in args.kinds:
            for shape in (SHAPES[at] for at in args.shapes):
                x = np.random.default_rng(0).standard_normal((shape.steps, shape.batch, shape.inputs), np.float32)
                calls = (training if work == "training" else inference)(*twins(kind, shape), x)
                answer, *others = (call() for call in calls.values())
                for other in others:
                    require_same(f"{kind} {shape}", answer, other)
                own, *peers = seconds_in_turn(calls, args.rounds, args.duration).values()
                times = [f"{1000 * seconds:.2f}" for seconds in (own, *peers)] + [""] * (2 - len(peers))
                share = 2 * shape.multiply_adds(GATES[kind], work == "training") / own / peak
                print(
                    f"| {kind} {shape} | {work} | {' | '.join(times)} | {min(peers) / own:.2f} | {share:.0%} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
