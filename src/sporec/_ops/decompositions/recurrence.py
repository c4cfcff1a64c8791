"""A recurrent layer's two walks as loops, each round of which is a product and elementwise work."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays
from sporec._core.primitives.recurrence import Functions, recurrence, recurrence_gradient, step, step_back, times_of
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import zeros
from sporec._ops.array.shaping import concat, reshape, sliced
from sporec._ops.counted_loop import counted_loop
from sporec._ops.linalg.matmuls import dense, matmul
from sporec._ops.math.arithmetic import maximum, where
from sporec._ops.math.elementary import tanh
from sporec._ops.nn.activations import sigmoid
from sporec._ops.operands import dims
from sporec.typeinfer.rules.recurrence import KINDS
from sporec.typeinfer.sizes import Dim

_TENSORS = Functions(sigmoid, tanh, maximum, where)


def _at(x: Tensor, *index: Dim) -> Tensor:
    for axis, position in enumerate(index):
        x = sliced(x, axis, position, 1)
    return reshape(x, dims(x)[len(index) :])


def _with(x: Tensor, part: Tensor, *starts: Dim) -> Tensor:
    """`x` with a matrix written at these first positions."""
    part = reshape(part, (1,) * (x.ndim - 2) + dims(part))
    return apply(arrays.update, x, part, starts=(*starts, *[0] * (x.ndim - len(starts))), steps=(1,) * x.ndim)


def _inside(lengths: Sequence[Tensor], time: Dim) -> Tensor | None:
    return lengths[0][:, None] > from_dim(time) if lengths else None


def _recurrence(
    fed: Tensor, weight: Tensor, bias: Tensor, *rest: Tensor, kind: str, is_reversed: bool, keeps: bool
) -> Tensor:
    (gates, states, kept, _), (steps, batch, _), units = KINDS[kind], dims(fed), dims(weight)[1]
    planes = zeros((states + keeps * kept, steps + 1, batch, units), fed.dtype)
    for plane, part in enumerate(rest[:states]):
        planes = _with(planes, part, plane, steps * is_reversed)

    def one_round(index: Dim, planes: Tensor, *state: Tensor) -> list[Tensor]:
        time, _, after = times_of(index, steps, is_reversed)
        projections = _at(fed, time), dense(state[0], weight, bias)
        own, recalled = ([sliced(x, 1, gate * units, units) for gate in range(gates)] for x in projections)
        following, values = step(_TENSORS, kind, own, recalled, state, _inside(rest[states:], time))
        for plane, part in enumerate([*following, *(values if keeps else ())]):
            planes = _with(planes, part, plane, after if plane < states else time)
        return [planes, *following]

    return counted_loop(steps, one_round, planes, *rest[:states])[0]


def _gradient(
    of_outputs: Tensor, weight: Tensor, planes: Tensor, *rest: Tensor, kind: str, is_reversed: bool
) -> Tensor:
    (gates, states, kept, _), (steps, batch, units) = KINDS[kind], dims(of_outputs)

    def one_round(index: Dim, result: Tensor, of_hidden: Tensor, *of_others: Tensor) -> list[Tensor]:
        time, before, after = times_of(steps - 1 - index, steps, is_reversed)
        old, new = ([_at(planes, plane, place) for plane in range(states)] for place in (before, after))
        values = old, new, [_at(planes, states + at, time) for at in range(kept)], _inside(rest[states:], time)
        parts, earlier = step_back(_TENSORS, kind, [of_hidden + _at(of_outputs, time), *of_others], *values)
        of_recalled = concat(parts[-gates:], -1)
        result = _with(result, of_recalled if len(parts) == gates else concat(parts, -1), time)
        return [result, matmul(of_recalled, weight) + earlier[0], *earlier[1:]]

    result = zeros((steps + 1, batch, KINDS[kind].gradients * units), planes.dtype)
    result, *of_first = counted_loop(steps, one_round, result, *rest[:states])
    return _with(result, concat(of_first, -1), steps)


DECOMPOSITIONS: dict[Primitive, Callable[..., Tensor]] = {recurrence: _recurrence, recurrence_gradient: _gradient}
