"""Internal: compiling ahead of time, into bundles, Python modules, C libraries and ONNX models."""
