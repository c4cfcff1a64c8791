"""Internal: gradients, as nodes added to the graph that is being traced."""
