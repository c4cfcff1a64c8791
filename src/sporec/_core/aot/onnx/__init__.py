"""A program as an ONNX model."""

from __future__ import annotations

import os

from sporec._core.aot.program import Program
from sporec.runtime.files import replacing


def write_onnx(program: Program, path: str | os.PathLike[str]) -> None:
    try:
        import onnx  # noqa: F401
    except ImportError as error:
        raise ImportError("writing ONNX needs the onnx package: pip install 'sporec[onnx]'") from error
    from sporec._core.aot.onnx.model import model_of

    content = model_of(program).SerializeToString()
    with replacing(path) as file:
        file.write(content)
