"""Internal: `jit`, and the way from a call to the compiled code that fits it."""
