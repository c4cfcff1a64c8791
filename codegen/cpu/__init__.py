"""Internal: Numba source for the CPU."""
