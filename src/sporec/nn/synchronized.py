"""Batch normalisation over the batches of several processes."""

from __future__ import annotations

from typing import Any

from sporec.nn.normalization import _BatchNorm
from sporec.ops.arithmetic import assign, maximum
from sporec.ops.collectives import all_reduce
from sporec.ops.normalization import normalize_channels
from sporec.ops.operands import as_tensor, widened
from sporec.parallel import job
from sporec.ranks.job import WORLD, create_group
from sporec.tensors.marks import stopped
from sporec.tensors.tensor import Tensor
from sporec.typeinfer.dtypes import DType, float32

_made: set[str] = set()


def _own_group(process_groups: list[list[int]] | None) -> str | None:
    """The group in which this process shares its statistics, or None if it is alone."""
    if process_groups is None:
        return WORLD if job["device_num"] > 1 else None
    if not isinstance(process_groups, list) or not all(isinstance(ranks, list) for ranks in process_groups):
        raise TypeError(f"process_groups must be a list of lists of ranks, got {process_groups!r}")
    if sorted(rank for ranks in process_groups for rank in ranks) != list(range(job["device_num"])):
        raise ValueError(f"process_groups must hold each of {job['device_num']} ranks once, got {process_groups}")
    if len(own := next(ranks for ranks in process_groups if job["global_rank"] in ranks)) == 1:
        return None
    if (name := f"sync_batch_norm_{sorted(own)}") not in _made:
        create_group(name, sorted(own))
        _made.add(name)
    return name


class SyncBatchNorm(_BatchNorm):
    """BatchNorm whose batch is that of all processes, or of those in the same list of `process_groups`."""

    _ranks = (2, 3, 4, 5)

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float = 0.9,
        affine: bool = True,
        gamma_init: Any = "ones",
        beta_init: Any = "zeros",
        moving_mean_init: Any = "zeros",
        moving_var_init: Any = "ones",
        use_batch_statistics: bool | None = None,
        process_groups: list[list[int]] | None = None,
        dtype: DType = float32,
    ) -> None:
        starts = gamma_init, beta_init, moving_mean_init, moving_var_init
        super().__init__(num_features, eps, momentum, affine, *starts, use_batch_statistics, dtype=dtype)
        self.process_groups, self.group_name = process_groups, _own_group(process_groups)

    def construct(self, x: Tensor) -> Tensor:
        uses_batch = self.training if self.use_batch_statistics is None else self.use_batch_statistics
        if self.group_name is None or not uses_batch:
            return super().construct(x)
        rows = widened(x)[0].swapaxes(1, -1).reshape(-1, self.num_features)
        count = all_reduce(as_tensor(rows.shape[0], rows.dtype), "sum", self.group_name)  # batches may differ in size
        centre = all_reduce(rows.sum(0), "sum", self.group_name) / count
        variance = all_reduce(((rows - centre) ** 2).sum(0), "sum", self.group_name) / count
        unbiased = variance * count / maximum(count - 1, 1)
        for running, own in ((self.moving_mean, centre), (self.moving_variance, unbiased)):
            assign(running, running * self.momentum + stopped(own) * (1 - self.momentum))
        return normalize_channels(x, centre, variance, self.gamma, self.beta, self.eps)
