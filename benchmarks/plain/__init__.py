"""The default mode's workloads: code as the tutorials write it, with no `jit` and no `set_context`."""
