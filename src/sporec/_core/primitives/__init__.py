"""Internal: the operations of the graph, each with its type rule and its NumPy evaluation.

The evaluation runs eager mode, folds constants, and defines what generated code has to compute.
"""
