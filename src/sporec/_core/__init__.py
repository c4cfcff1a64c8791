"""Internal: the graph, tensors, and the transforms and tools that are built on them."""
