"""Internal: Tensor and Parameter, and the trace that records operations on them while a function compiles."""
