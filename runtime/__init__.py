"""Internal: memory, the kernel cache, and the native runner that carries out plans."""
