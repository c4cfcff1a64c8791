"""A recurrent layer's walk over time, and the walk back. The formulas of a step serve NumPy, tensors and kernels alike.

    recurrence(fed, weight, bias, *first, [lengths])  ->  (plane, time + 1, batch, unit)

`fed` is the projection of all inputs, and `first` the state. The planes are the states, and with `keeps` then what the
gradient reads. Step `t` lies between the states at `t` and `t + 1`, and keeps its values at `t`. A sequence that has
ended keeps its state.

    recurrence_gradient(of_outputs, weight, planes, *of_last, [lengths])  ->  (time + 1, batch, part and unit)

At each time the parts are `Kind.gradients`. After the last time they are the gradients of the first state.
What neither has a use for is zero.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sporec._core.primitives.large import primitive
from sporec.typeinfer.rules import recurrence as rules
from sporec.typeinfer.rules.recurrence import KINDS

Array = NDArray[Any]
Values = Sequence[Any]  # one for each gate, or for each part of the state


class Functions(NamedTuple):
    """What the formulas need of their values, beside `+`, `-`, `*` and `>`."""

    sigmoid: Callable[[Any], Any]
    tanh: Callable[[Any], Any]
    maximum: Callable[[Any, Any], Any]
    where: Callable[[Any, Any, Any], Any]


def step(f: Functions, kind: str, fed: Values, recalled: Values, state: Values, inside: Any) -> tuple[Values, Values]:
    """The next state, and what the gradient reads. `inside` is None, or says whether the sequence goes on."""
    following: Values
    kept: Values = ()
    if kind == "gru":
        reset, keep = (f.sigmoid(fed[at] + recalled[at]) for at in (0, 1))
        new = f.tanh(fed[2] + reset * recalled[2])
        following, kept = [new + keep * (state[0] - new)], [reset, keep, new, recalled[2]]
    elif kind == "lstm":
        kept = [
            squash(a + b) for squash, a, b in zip((f.sigmoid, f.sigmoid, f.tanh, f.sigmoid), fed, recalled, strict=True)
        ]
        admit, keep, new, show = kept
        memory = keep * state[1] + admit * new
        following = [show * f.tanh(memory), memory]
    else:
        total = fed[0] + recalled[0]
        following = [f.tanh(total) if kind == "tanh" else f.maximum(0, total)]
    if inside is not None:
        following = [f.where(inside, *pair) for pair in zip(following, state, strict=True)]
    return following, kept


def step_back(
    f: Functions, kind: str, of_state: Values, before: Values, after: Values, kept: Values, inside: Any
) -> tuple[Values, Values]:
    """`Kind.gradients`; and the gradient of the state before, without what comes through the hidden state's product."""

    def slope(sigmoid: Any) -> Any:
        return sigmoid * (1 - sigmoid)

    g = of_state[0]
    if kind == "gru":
        reset, keep, new, recalled = kept
        by_new = g * (1 - keep) * (1 - new * new)
        gates = [by_new * recalled * slope(reset), g * (before[0] - new) * slope(keep)]
        parts, earlier = [*gates, by_new, *gates, by_new * reset], [g * keep]
    elif kind == "lstm":
        (admit, keep, new, show), shown = kept, f.tanh(after[1])
        memory = of_state[1] + g * show * (1 - shown * shown)
        parts = [memory * new * slope(admit), memory * before[1] * slope(keep), memory * admit * (1 - new * new)]
        parts, earlier = [*parts, g * shown * slope(show)], [0, memory * keep]
    else:
        parts, earlier = [g * (1 - after[0] * after[0]) if kind == "tanh" else f.where(after[0] > 0, g, 0)], [0]
    if inside is None:
        return parts, earlier
    return [f.where(inside, part, 0) for part in parts], [
        f.where(inside, *pair) for pair in zip(earlier, of_state, strict=True)
    ]


def times_of(index: Any, steps: Any, is_reversed: bool) -> tuple[Any, Any, Any]:
    """The time of a walk's step, and the places of the states before and after it."""
    time = steps - 1 - index if is_reversed else index
    return time, time + int(is_reversed), time + int(not is_reversed)


_NUMPY = Functions(lambda x: 1 / (1 + np.exp(-x)), np.tanh, np.maximum, np.where)


def _inside(lengths: Sequence[Array], time: int) -> Array | None:
    return lengths[0][:, None] > time if lengths else None


@primitive(rules.recurrence)
def recurrence(
    fed: Array, weight: Array, bias: Array, *rest: Array, kind: str, is_reversed: bool, keeps: bool
) -> Array:
    (gates, states, kept, _), (steps, batch, _) = KINDS[kind], fed.shape
    planes = np.zeros((states + keeps * kept, steps + 1, batch, weight.shape[1]), fed.dtype)
    planes[:states, steps * is_reversed] = rest[:states]
    for index in range(steps):
        time, before, after = times_of(index, steps, is_reversed)
        own, recalled = (np.split(x, gates, -1) for x in (fed[time], planes[0, before] @ weight.T + bias))
        state, inside = list(planes[:states, before]), _inside(rest[states:], time)
        following, values = step(_NUMPY, kind, own, recalled, state, inside)
        planes[:states, after] = following
        if keeps and kept:
            planes[states:, time] = values
    return planes


@primitive(rules.recurrence_gradient)
def recurrence_gradient(
    of_outputs: Array, weight: Array, planes: Array, *rest: Array, kind: str, is_reversed: bool
) -> Array:
    states, (steps, batch, units) = KINDS[kind].states, of_outputs.shape
    result, of_state = np.zeros((steps + 1, batch, KINDS[kind].gradients * units), planes.dtype), rest[:states]
    for index in reversed(range(steps)):
        time, before, after = times_of(index, steps, is_reversed)
        values = (
            list(planes[:, before]),
            list(planes[:, after]),
            list(planes[states:, time]),
            _inside(rest[states:], time),
        )
        parts, earlier = step_back(_NUMPY, kind, [of_state[0] + of_outputs[time], *of_state[1:]], *values)
        result[time] = np.concatenate(parts, -1)
        of_state = earlier[0] + result[time, :, -len(weight) :] @ weight, *earlier[1:]
    result[steps, :, : states * units] = np.concatenate(of_state, -1)
    return result
