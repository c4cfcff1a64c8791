"""ResNet-18 as a bundle: a new process against Python with ONNX Runtime, and a steady call against the JIT's."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from cells import with_random_weights
from models import MODELS
from worker import median_seconds

import sporec as ms

EXPORT = """
import sys, numpy, torch, with_torch
x = torch.from_numpy(numpy.load(sys.argv[1] + "/x.npy"))
net = with_torch._Weighted("resnet18", [x]).eval()
torch.onnx.export(net, (x,), sys.argv[1] + "/net.onnx", input_names=["x"], dynamo=False)
"""
ONNX_RUNTIME = f"""
import numpy, onnxruntime
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = {len(os.sched_getaffinity(0))}
numpy.save("theirs.npy", onnxruntime.InferenceSession("net.onnx", options).run(None, {{"x": numpy.load("x.npy")}})[0])
"""
COMMANDS = [["-m", "sporec", "run", "net.spx", "x.npy", "-o", "ours.npy"], ["-c", ONNX_RUNTIME]]


def process_seconds(arguments: list[str], folder: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True)
    return time.perf_counter() - start


def show(title: str, rounds: list[list[float]]) -> None:
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"| {title} | {ours * 1e3:.4g} ms | {theirs * 1e3:.4g} ms | **{theirs / ours:.2f}** |")


def main(folder: str) -> None:
    ms.set_context(mode=ms.GRAPH_MODE)
    net, (array,) = with_random_weights("resnet18"), MODELS["resnet18"].inputs(False)
    np.save(f"{folder}/x.npy", array)
    ms.export(net, x := ms.Tensor(array), file_name=f"{folder}/net", file_format="SPX")
    subprocess.run([sys.executable, "-W", "ignore", "-c", EXPORT, folder], cwd=Path(__file__).parent, check=True)

    print("| | bundle | other | ratio |\n|---|---|---|---|")
    rounds = [[process_seconds(command, folder) for command in COMMANDS] for _ in range(11)]
    np.testing.assert_allclose(np.load(f"{folder}/ours.npy"), np.load(f"{folder}/theirs.npy"), rtol=1e-3, atol=1e-3)
    show("a whole process, against ONNX Runtime", rounds)
    bundle = ms.load(f"{folder}/net.spx")
    calls = lambda: bundle(array), lambda: net(x).asnumpy()
    show("a steady call, against the JIT", [[median_seconds(call, 0.2) for call in calls] for _ in range(16)][1:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
