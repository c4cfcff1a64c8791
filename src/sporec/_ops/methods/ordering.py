"""`Tensor.sort` and `Tensor.argsort`, which take PyTorch's arguments."""

from __future__ import annotations

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import sorting
from sporec._ops.registry import method


@method("sort", axis="dim")
def _sort(self: Tensor, dim: int = -1, descending: bool = False, stable: bool = False) -> tuple[Tensor, Tensor]:
    """The values in order along an axis, and their positions. Equal values keep their order even if not `stable`."""
    check_bool("stable", stable)
    return sorting.sort(self, dim, descending)


@method("argsort", axis="dim")
def _argsort(self: Tensor, dim: int = -1, descending: bool = False, stable: bool = False) -> Tensor:
    """The positions that put an axis in order. Equal values keep their order even if not `stable`."""
    check_bool("stable", stable)
    return sorting.argsort(self, dim, descending)
