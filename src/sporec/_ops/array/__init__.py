"""Making, rearranging, indexing and sorting tensors."""
