"""The steps of recurrent networks, and the operators that walk a whole sequence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.checks import check_int, check_number
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, followed, require
from sporec._ops.array.creation import zeros
from sporec._ops.array.shaping import concat, reshape, sliced, split, stack
from sporec._ops.linalg.matmuls import dense
from sporec._ops.math.elementary import tanh
from sporec._ops.nn.activations import sigmoid
from sporec._ops.nn.recurrence import State as State
from sporec._ops.nn.recurrence import is_walked_whole, walk
from sporec._ops.operands import dims, require_shape
from sporec._ops.random.streams import dropout as drop
from sporec._ops.registry import operator_class

Gates = Sequence[Tensor]  # a projection of the input or of the hidden state, in one part for each gate


def gru_gates(fed: Gates, recalled: Gates, state: State) -> State:
    (reset, keep, new), (old_reset, old_keep, old_new) = fed, recalled
    candidate = tanh(new + sigmoid(reset + old_reset) * old_new)
    return (candidate + sigmoid(keep + old_keep) * (state[0] - candidate),)


def lstm_gates(fed: Gates, recalled: Gates, state: State) -> State:
    admit, keep, new, show = (a + b for a, b in zip(fed, recalled, strict=True))
    memory = sigmoid(keep) * state[1] + sigmoid(admit) * tanh(new)
    return sigmoid(show) * tanh(memory), memory


def lstm_step(fed: Tensor, recalled: Tensor, state: State) -> State:
    size = state[1].shape[-1]
    return lstm_gates(split(fed, size, -1), split(recalled, size, -1), state)


@followed
def _walk(fed: Tensor, state: State, weight: Tensor, projection: Tensor | None, back: bool) -> tuple[Tensor, State]:
    outputs, steps = zeros((fed.shape[0], *state[0].shape), fed.dtype), fed.shape[0]
    for index in range(steps):
        time = steps - 1 - index if back else index
        state = lstm_step(fed[time], dense(state[0], weight), state)
        if projection is not None:
            state = dense(state[0], projection), state[1]
        outputs[time] = state[0]
    return outputs, state


def _reader(weights: Tensor) -> Callable[..., Tensor]:
    """A function that gives the next part of flat weights, in the shape that it is asked for."""
    flat, used = reshape(weights, [weights._type.size]), 0

    def read(rows: int, columns: int) -> Tensor:
        nonlocal used
        used += rows * columns
        require().at_least(dims(flat)[0], used, "the weights {} are too few for these layers", weights._type)
        return reshape(sliced(flat, 0, used - rows * columns, rows * columns), (rows, columns))

    return read


@operator_class("LSTM")
def _lstm(
    input: Tensor,
    h: Tensor,
    c: Tensor,
    w: Tensor,
    *,
    input_size: int,
    hidden_size: int,
    num_layers: int,
    has_bias: bool,
    bidirectional: bool,
    dropout: float,
    proj_size: int = 0,
) -> tuple[Any, ...]:
    """The outputs, the last h and c, and two placeholders. `w` holds each layer's Wx, Wh, projection and one bias."""
    check_number("dropout", dropout, 0, 1)
    if check_int("proj_size", proj_size, 0) >= check_int("hidden_size", hidden_size):
        raise ValueError(f"proj_size must be below hidden_size, got {proj_size} and {hidden_size}")
    ways, rows, read = 1 + bidirectional, 4 * hidden_size, _reader(w)
    x = require_shape(input, (*dims(input)[:2], check_int("input_size", input_size)), "the input")
    lead, shown = (check_int("num_layers", num_layers) * ways, dims(x)[1]), proj_size or hidden_size
    h, c, ends = require_shape(h, (*lead, shown), "h"), require_shape(c, (*lead, hidden_size), "c"), list[State]()
    for layer in range(num_layers):
        x, outputs = drop(x, dropout) if layer else x, []
        feeds = [read(rows, ways * shown if layer else input_size) for _ in range(ways)]
        recalls = [read(rows, shown) for _ in range(ways)]
        projections = [read(shown, hidden_size) if proj_size else None for _ in range(ways)]
        for way in range(ways):
            fed = dense(x, feeds[way], read(1, rows)[0] if has_bias else None)
            first = h[len(ends)], c[len(ends)]
            if not proj_size and is_walked_whole(fed, recalls[way], *first):
                output, end = walk("lstm", fed, recalls[way], None, first, None, way == 1)
            else:
                output, end = call(_walk, fed, first, recalls[way], projections[way], way == 1)
            outputs.append(output)
            ends.append(end)
        x = concat(outputs, -1)
    return x, *(stack(parts) for parts in zip(*ends, strict=True)), zeros((1, 1), x.dtype), zeros((1, 1), x.dtype)
