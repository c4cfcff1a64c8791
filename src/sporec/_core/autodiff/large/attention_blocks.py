"""The gradient of long attention, a block of queries at a time, so that its memory grows linearly with the length.

Each block computes its weights again, and only over the keys that some query in it sees.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.autodiff.folding import State, fold
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import iota, zeros
from sporec._ops.array.shaping import sliced
from sporec._ops.math.arithmetic import where
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.attention_steps import is_long
from sporec._ops.operands import as_dim, as_tensor, dims, unbroadcast
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import bool_, int64
from sporec.typeinfer.rules.attention import AttentionOptions, is_window, summed_in
from sporec.typeinfer.sizes import Dim

BLOCK_ROWS = 128  # enough to pay for packing the keys and the values again

Span = tuple[Dim, Dim]  # a start and a count
Rule = Callable[[Tensor, Sequence[Tensor], Sequence[bool], AttentionOptions], list[Tensor | None]]


def suits_blocks(inputs: Sequence[Tensor]) -> bool:
    """Whether it is long, and the scale and the masks plainly do or do not vary along each of its two lengths."""
    query, key, _, *over_scores = inputs
    lengths = dims(query)[-2], dims(key)[-2]
    shapes = ((1, 1, *dims(x)[:-1], 1) if is_window(x.dtype) else (1, 1, *dims(x)) for x in over_scores)
    is_plain = all(size in (1, length) for shape in shapes for size, length in zip(shape[-2:], lengths, strict=True))
    return is_plain and is_long(query, key)


def _part(x: Tensor, axis: int, span: Span) -> Tensor:
    """A view of the span, unless the axis broadcasts."""
    return x if x.ndim < -axis or dims(x)[axis] == 1 else sliced(x, axis, *span)


def _ends_of(mask: Tensor, keys: Dim, fill: float) -> tuple[Tensor | None, Tensor | None]:
    """Each element of the first is at or above the first key that the mask shows, and of the second below the end."""
    if is_window(mask.dtype):
        return mask[..., :1] if dims(mask)[-1] == 2 else None, mask[..., -1:]
    if not mask.ndim or dims(mask)[-1] == 1 or (mask.dtype is bool_ and fill != -math.inf):
        return None, None
    shown = reduce("max", mask if mask.dtype is bool_ else mask != -math.inf, tuple(range(mask.ndim - 1)), False)
    return where(shown, iota(keys), from_dim(keys)), where(shown, iota(keys) + 1, 0)


def _seen_keys(masks: Sequence[Tensor], rows: Span, keys: Dim, options: AttentionOptions) -> Span:
    """The keys outside which the masks of these rows hide everything."""
    start: Dim = 0
    stop = sizes.minimum(rows[0] + rows[1], keys) if options.is_causal else keys
    for mask in masks:
        starts, stops = _ends_of(_part(mask, -2, rows), keys, options.fill)
        if starts is not None:
            start = sizes.maximum(start, as_dim(reduce("min", starts, None, False)))
        if stops is not None:
            stop = sizes.minimum(stop, as_dim(reduce("max", stops, None, False)))
    start = sizes.seal(sizes.relu(sizes.minimum(start, keys)))
    return start, sizes.seal(sizes.relu(stop - start))


def in_blocks(
    rule: Rule, g: Tensor, inputs: Sequence[Tensor], wanted: Sequence[bool], options: AttentionOptions
) -> list[Tensor | None]:
    """What `rule` would give for the whole."""
    queries, keys = dims(inputs[0])[-2], dims(inputs[1])[-2]
    totals = [zeros(dims(x), summed_in(x.dtype)) if wants else None for x, wants in zip(inputs, wanted, strict=True)]

    def step(index: Any, state: State) -> State:
        top = as_dim(index) * BLOCK_ROWS
        rows = top, BLOCK_ROWS if queries % BLOCK_ROWS == 0 else sizes.seal(_clamped(queries - top, BLOCK_ROWS))
        seen = _seen_keys(inputs[4:], rows, keys, options)

        def block_of(at: int, x: Tensor) -> Tensor:
            if at < 3:
                return sliced(x, -2, *(seen if at else rows))
            x = _part(x, -2, rows)
            return x - from_dim(seen[0]) if is_window(x.dtype) else _part(x, -1, seen)

        block = [block_of(at, x) for at, x in enumerate(inputs)]
        if options.is_causal:  # the block's own positions do not start at 0
            block.insert(4, iota(rows[1])[:, None] + as_tensor(from_dim(top + 1 - seen[0]), int64))
        wants = [*wanted[:4], *[False] * options.is_causal, *wanted[4:]]
        parts = rule(sliced(g, -2, *rows), block, wants, options._replace(is_causal=False))
        del parts[4 : 4 + options.is_causal]
        for at, (total, part) in enumerate(zip(totals, parts, strict=True)):
            if total is not None and part is not None:
                own = block_of(at, total)
                own[...] = own + unbroadcast(as_tensor(part, total.dtype), dims(own))
        return state

    fold(sizes.ceildiv(queries, BLOCK_ROWS), (), step)
    return totals


def _clamped(count: Dim, most: int) -> Dim:
    return sizes.relu(sizes.minimum(count, most))
