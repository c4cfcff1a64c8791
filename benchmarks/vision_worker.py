"""One runner's process. It answers requests from vision.py, a line of JSON each."""

from __future__ import annotations

import importlib
import json
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from vision_models import PUBLISHED, Published, image, shared_weights
from worker import median_seconds

CORES = len(os.sched_getaffinity(0))
Call = Callable[[], Any]


def mindcv_model(model: Published) -> Any:
    import mindspore as ms

    net = importlib.import_module("mindcv").create_model(model.mindcv).set_train(False)
    weights = [(name, x) for name, x in net.parameters_and_names() if x.requires_grad or "moving" in name]
    for weight, values in shared_weights(model, weights):
        weight.set_data(ms.Tensor.from_numpy(values))
    return net


def _timm_model(model: Published) -> Any:
    import torch

    torch.set_grad_enabled(False)
    net = importlib.import_module("timm").create_model(model.timm).eval()
    weights = [(name, x) for name, x in net.state_dict().items() if x.is_floating_point()]
    for weight, values in shared_weights(model, weights):
        weight.copy_(torch.from_numpy(values))
    return net


def _imitate_mindcv(net: Any, model: Published) -> None:
    """Make timm's model compute just what MindCV's does. The peers are timed without this, as their users run them."""
    import torch

    for name, layer in list(net.named_modules()):
        if type(layer).__name__ == "GELU":
            net.set_submodule(name, torch.nn.GELU("tanh"))
        elif re.search(model.pads_same, name) and getattr(layer, "stride", 1) in (2, (2, 2)):
            margin, layer.padding = int(np.max(layer.padding)), 0  # what is pooled is never negative
            net.set_submodule(name, torch.nn.Sequential(torch.nn.ZeroPad2d((margin - 1, margin) * 2), layer))


def export(model: Published, folder: Path) -> None:
    """Write timm's model as ONNX, and what eager PyTorch says of it."""
    import torch
    from torch.utils.flop_counter import FlopCounterMode

    x, net = torch.from_numpy(image()), _timm_model(model)
    torch.onnx.export(net, (x,), folder / f"{model.timm}.onnx", input_names=["x"], opset_version=20, dynamo=False)
    with FlopCounterMode(display=False) as counter, torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH):
        usual = net(x).numpy()
    _imitate_mindcv(net, model)
    np.savez(folder / f"{model.timm}.npz", timm=usual, mindcv=net(x).numpy(), flops=counter.get_total_flops())


def _sporec(model: Published, folder: Path) -> Call:
    import mindspore as ms

    assert ms.__name__ == "sporec", f"imported {ms.__name__}"
    ms.set_context(mode=ms.GRAPH_MODE)
    net, x = mindcv_model(model), ms.Tensor(image())
    return lambda: net(x).asnumpy()


def _onnx_runtime(model: Published, folder: Path) -> Call:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = CORES, 3
    session, feed = onnxruntime.InferenceSession(folder / f"{model.timm}.onnx", options), {"x": image()}
    return lambda: session.run(None, feed)[0]


def _openvino(model: Published, folder: Path) -> Call:
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]  # or importing OpenVINO reports its use
    settings = {"INFERENCE_PRECISION_HINT": "f32", "PERFORMANCE_HINT": "LATENCY", "INFERENCE_NUM_THREADS": CORES}
    compiled = importlib.import_module("openvino").Core().compile_model(folder / f"{model.timm}.onnx", "CPU", settings)
    request, x = compiled.create_infer_request(), image()
    return lambda: request.infer([x], share_inputs=True, share_outputs=True)[0]


def _torch_compile(model: Published, folder: Path) -> Call:
    import torch
    from torch._inductor import config

    config.freezing = True
    torch.compiler.reset()
    net, x = torch.compile(_timm_model(model), dynamic=False, fullgraph=True), torch.from_numpy(image())
    return lambda: net(x).numpy()


PEERS = {"ONNX Runtime": _onnx_runtime, "OpenVINO": _openvino, "torch.compile": _torch_compile}


def main(runner: str, folder: Path) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # frameworks print
    for request in map(json.loads, sys.stdin):
        seconds = 0.0
        if "export" in request:
            export(PUBLISHED[request["export"]], folder)
        elif "model" in request:
            call = PEERS.get(runner, _sporec)(PUBLISHED[request["model"]], folder)
            start = time.perf_counter()
            answer = call()
            seconds = time.perf_counter() - start
            np.save(request["save"], answer)
        else:
            seconds = median_seconds(call, request["duration"])
        print(seconds, file=replies)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
