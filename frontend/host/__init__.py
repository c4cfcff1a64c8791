"""Python that has to run at every call, as steps of the graph."""
