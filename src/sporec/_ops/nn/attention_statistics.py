"""The maximum of each query's scores and the sum of their exponentials, which FlashAttentionScore also returns."""

from __future__ import annotations

import math
from collections.abc import Sequence

from sporec._core.primitives import arrays
from sporec._core.tensors.custom_vjp import stopped
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import zeros
from sporec._ops.array.shaping import concat, sliced
from sporec._ops.counted_loop import counted_loop
from sporec._ops.math.elementary import exp
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.activations import below_peak
from sporec._ops.nn.attention_steps import is_long, weigh
from sporec._ops.operands import dims
from sporec.typeinfer import sizes
from sporec.typeinfer.rules.attention import AttentionOptions
from sporec.typeinfer.sizes import Dim

BLOCK_ROWS = 128


def row_statistics(
    query: Tensor, key: Tensor, scale: Tensor, masks: Sequence[Tensor], options: AttentionOptions
) -> Tensor:
    """(batch, head, query, 2), without a gradient. Long sequences are taken a block of queries at a time."""
    (query, key, scale, *masks), (*lead, queries, _) = stopped([query, key, scale, *masks]), dims(query)

    def of_rows(top: Dim, count: Dim) -> Tensor:
        own = [x if dims(x)[-2] == 1 else sliced(x, -2, top, count) for x in masks]
        scores = weigh(sliced(query, -2, top, count), key, scale, own, options).scores
        return concat([reduce("max", scores, -1, True), reduce("sum", exp(below_peak(scores, -1)), -1, True)], -1)

    if not isinstance(queries, int) or queries <= BLOCK_ROWS or not is_long(query, key):
        return of_rows(0, queries)

    def step(index: Dim, whole: Tensor) -> list[Tensor]:
        top = sizes.minimum(index * BLOCK_ROWS, queries - BLOCK_ROWS)  # the last block overlaps the one before
        return [apply(arrays.update, whole, of_rows(top, BLOCK_ROWS), starts=(0, 0, top, 0), steps=(1,) * 4)]

    return counted_loop(math.ceil(queries / BLOCK_ROWS), step, zeros((*lead, queries, 2), options.dtype))[0]
