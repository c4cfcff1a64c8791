"""From a graph to loop nests, kernels and the memory between them. Nothing here prints source."""
