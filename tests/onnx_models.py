"""Exporting a function of one tensor, to see which ONNX operators it becomes."""

import onnx
import onnxruntime
from support import open_sizes, tensors

import sporec as ms


def exported(function, x, folder, is_open=True):
    """The model's operators, and a function that runs it on an array."""
    example = open_sizes([x]) if is_open else tensors([x])
    ms.export(function, *example, file_name=str(folder / "net"), file_format="ONNX")
    kinds = [node.op_type for node in onnx.load(folder / "net.onnx").graph.node]
    model = onnxruntime.InferenceSession(folder / "net.onnx")
    return kinds, lambda x: model.run(None, {"x": x})[0]
