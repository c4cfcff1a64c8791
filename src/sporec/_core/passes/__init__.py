"""Internal: passes from graph to graph. `_core/jit/optimize.py` has their order."""
