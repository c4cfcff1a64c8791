"""Internal: where the default mode counts what calls cost, and decides which to compile."""
