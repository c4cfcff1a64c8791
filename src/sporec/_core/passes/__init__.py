"""Internal: passes from graph to graph, in the order in which they run."""

from sporec._core.passes.cleanup import drop_dead, merge_duplicates, seal_sizes
from sporec._core.passes.reductions import reuse_reductions
from sporec._core.passes.winograd import restrict_winograd

PASSES = (merge_duplicates, reuse_reductions, drop_dead, restrict_winograd, seal_sizes)
