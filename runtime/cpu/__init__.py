"""Building, loading and running kernels on the CPU."""
