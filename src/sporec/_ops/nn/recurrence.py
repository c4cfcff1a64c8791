"""One recurrent layer in one direction, as compiled code takes it: a primitive for the walk, and one for the walk back.

The general gradient of a loop would repeat each round's product, and add to the weight's gradient round by round.
"""

from __future__ import annotations

from typing import Any

from sporec._core.primitives.recurrence import recurrence, recurrence_gradient
from sporec._core.tensors.custom_vjp import differentiating, marked
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import current
from sporec._ops.array.creation import iota, zeros
from sporec._ops.array.shaping import copy, reshape, sliced
from sporec._ops.linalg.matmuls import matmul
from sporec._ops.math.arithmetic import where
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import dims
from sporec.typeinfer.rules.recurrence import KINDS
from sporec.typeinfer.sizes import Dim

State = tuple[Tensor, ...]  # the hidden state, and for an LSTM its memory


def is_walked_whole(fed: Tensor, *others: Tensor | None) -> bool:
    """Whether `walk` takes these. Eager mode goes step by step, where Python can stop it."""
    trace = current()
    has_one_dtype = fed.dtype.is_float and all(x is None or x.dtype is fed.dtype for x in others)
    return trace is not None and not trace.is_eager and has_one_dtype and dims(fed)[0] != 0


def _times(planes: Tensor, plane: int, first: Dim, count: Dim) -> Tensor:
    return sliced(planes[plane], 0, first, count)


def _as_rows(x: Tensor) -> Tensor:
    steps, batch, size = dims(x)
    return reshape(x, (steps * batch, size))


def walk(
    kind: str, fed: Tensor, weight: Tensor, bias: Tensor | None, first: State, lengths: Tensor | None, is_reversed: bool
) -> tuple[Tensor, State]:
    """The output at each time, and the last state. `fed` is the projection of all the inputs."""
    steps, trace = dims(fed)[0], differentiating()
    bias = zeros(dims(weight)[:1], fed.dtype) if bias is None else bias
    inputs = [fed, weight, bias, *first, *([] if lengths is None else [lengths])]
    planes = apply(recurrence, *inputs, kind=kind, is_reversed=is_reversed, keeps=trace is not None)
    results = [_times(planes, 0, int(not is_reversed), steps)]
    results += [_times(planes, plane, 0 if is_reversed else steps, 1)[0] for plane in range(len(first))]
    if trace:
        results = marked(trace, results, [planes, *inputs], flows=False, rule=_gradients, extras=(kind, is_reversed))
    outputs, *last = map(copy, results)
    return outputs if lengths is None else where(iota(steps)[:, None, None] < lengths[:, None], outputs, 0), tuple(last)


def _gradients(
    cotangents: State, results: State, arguments: State, wanted: Any, kind: str, is_reversed: bool
) -> list[Tensor | None]:
    (planes, _, weight, _, *rest), (gates, states, *_) = arguments, KINDS[kind]
    (of_outputs, *of_last), lengths = cotangents, rest[states:]
    steps, _, units = dims(of_outputs)
    inputs = of_outputs, weight, planes, *of_last, *lengths
    parts = apply(recurrence_gradient, *inputs, kind=kind, is_reversed=is_reversed)
    by_time, width = sliced(parts, 0, 0, steps), gates * units
    by_recalled = _as_rows(sliced(by_time, 2, dims(parts)[2] - width, width))
    by_weight = matmul(by_recalled.T, _as_rows(_times(planes, 0, int(is_reversed), steps)))
    by_first = [sliced(sliced(parts, 0, steps, 1)[0], 1, at * units, units) for at in range(states)]
    by_fed, by_bias = sliced(by_time, 2, 0, width), reduce("sum", by_recalled, 0, False)
    return [None, by_fed, by_weight, by_bias, *by_first, *[None] * len(lengths)]
