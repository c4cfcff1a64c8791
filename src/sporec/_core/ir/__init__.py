"""Internal: the typed graph that the front end builds and the later stages read."""
