"""Whether a tensor that compiled code writes shares memory with another of its inputs."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sporec._core.tensors.tensor import Tensor
from sporec.errors import CompileError
from sporec.frontend import boundary


def _isolated(tensors: Sequence[Tensor]) -> set[int]:
    """The ids of the dense tensors whose bytes no other dense one shares."""
    spans = sorted((x._address, x._address + x.nbytes, id(x)) for x in tensors if x._address)
    found, reach = set(), 0
    for at, (start, end, identity) in enumerate(spans, 1):
        if reach <= start and (at == len(spans) or end <= spans[at][0]):
            found.add(identity)
        reach = max(reach, end)
    return found


def overlap(written: Sequence[Tensor], every: Sequence[Tensor]) -> bool:
    """Whether a tensor that the plan writes is another input as well. It is an error if they overlap only in part."""
    isolated = _isolated(every) if len(written) > 1 else set()
    with_gaps = [x for x in every if not x._address]
    for target in written:
        array: Any = target._array
        if not array.flags.writeable:
            raise ValueError("the function writes to a tensor whose memory is read-only")
        near = [target, *with_gaps] if id(target) in isolated else every
        sharing = [x for x in near if np.may_share_memory(array, x._array) and np.shares_memory(array, x._array)]
        if not all(boundary.same_memory(target, other) for other in sharing):
            raise CompileError("the function writes to a tensor that overlaps another of its inputs; pass a copy")
        if len(sharing) > 1:
            return True
    return False


def overlap_with(written: Sequence[Tensor]) -> Callable[..., bool]:
    """`overlap` of a call's arguments with fixed tensors. A training step has hundreds, so addresses decide first."""
    ordered = sorted((x for x in written if x.size), key=lambda x: x._address)
    starts, ends = [x._address for x in ordered], [x._address + x.nbytes for x in ordered]
    all_dense = all(starts)

    def overlaps(*arguments: Any) -> bool:
        for x in arguments:
            after = bisect_right(ends, x._address)
            if not (all_dense and x._address) or (after < len(ends) and starts[after] < x._address + x._array.nbytes):
                return any(overlap([target], [target, *arguments]) for target in written)
        return False

    return overlaps
