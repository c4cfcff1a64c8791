"""A recurrent layer's walk over time. In compiled code it is a loop, so its length may be symbolic."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from sporec._core.autodiff.folding import fold
from sporec._core.autodiff.pullback import pulled_back
from sporec._core.tensors.custom_vjp import differentiating, marked
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import zeros
from sporec._ops.array.shaping import copy, reshape, split
from sporec._ops.linalg.matmuls import dense, matmul
from sporec._ops.math.arithmetic import where
from sporec._ops.math.elementary import tanh
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.activations import relu
from sporec._ops.nn.recurrent import Gates, State, gru_gates, lstm_gates
from sporec._ops.operands import as_tensor, dims
from sporec.typeinfer.sizes import Dim


class Kind(NamedTuple):
    gates: int
    states: int
    combine: Callable[[Gates, Gates, State], State]  # from the projections of the input and of the hidden state
    only_adds: bool = True  # those two, which then have the same gradient

    def parts(self, projection: Tensor) -> Gates:
        return split(projection, projection.shape[-1] // self.gates, -1)

    def step(self, fed: Tensor, recalled: Tensor, state: State) -> State:
        return self.combine(self.parts(fed), self.parts(recalled), state)


KINDS = {
    "tanh": Kind(1, 1, lambda fed, recalled, _: (tanh(fed[0] + recalled[0]),)),
    "relu": Kind(1, 1, lambda fed, recalled, _: (relu(fed[0] + recalled[0]),)),
    "gru": Kind(3, 1, gru_gates, only_adds=False),
    "lstm": Kind(4, 2, lstm_gates),
}


def _as_rows(x: Tensor) -> Tensor:
    steps, batch, size = dims(x)
    return reshape(x, (steps * batch, size))


@dataclass(frozen=True)
class Walk:
    """One layer in one direction."""

    kind: Kind
    is_reversed: bool

    def __call__(
        self, fed: Tensor, weight: Tensor, bias: Tensor | None, lengths: Tensor | None, first: State
    ) -> tuple[Tensor, State]:
        """The output at each time, and the last state. `fed` is the projection of all the inputs."""
        trace = differentiating()
        has_one_dtype = all(x is None or x.dtype is fed.dtype for x in (weight, bias))
        if trace is None or trace.is_eager or not has_one_dtype:
            return self._plainly(fed, weight, bias, lengths, first)
        with trace.setting(differentiating=0):
            results = self._keeping(fed, weight, bias, lengths, first)
        arguments = [fed, weight, *first, *(x for x in (bias, lengths) if x is not None)]
        extras = bias is not None, lengths is not None
        outputs, _, *rest = marked(trace, results, arguments, flows=False, rule=self._gradients, extras=extras)
        return outputs, tuple(rest[: self.kind.states])

    def _time(self, steps: Dim, index: Any) -> Any:
        return from_dim(steps) - 1 - index if self.is_reversed else index

    def _step(self, fed: Gates, recalled: Gates, lengths: Tensor | None, time: Any, state: State) -> State:
        """The output, and then the next state. A sequence that has ended keeps its state."""
        following = self.kind.combine(fed, recalled, state)
        if lengths is None:
            return following[0], *following
        inside = lengths[:, None] > time
        return where(inside, following[0], 0), *(where(inside, *pair) for pair in zip(following, state, strict=True))

    def _plainly(
        self, fed: Tensor, weight: Tensor, bias: Tensor | None, lengths: Tensor | None, first: State
    ) -> tuple[Tensor, State]:
        steps, parts = dims(fed)[0], self.kind.parts
        outputs = zeros((steps, *dims(first[0])), fed.dtype)

        def step(index: Any, state: State) -> State:
            time = self._time(steps, index)
            recalled = as_tensor(dense(state[0], weight, bias), fed.dtype)
            outputs[time], *following = self._step(parts(fed[time]), parts(recalled), lengths, time, state)
            return tuple(following)

        return outputs, fold(steps, first, step)

    # The general gradient of a loop would repeat each round's product, and add to the weight's gradient round by round.

    def _keeping(
        self, fed: Tensor, weight: Tensor, bias: Tensor | None, lengths: Tensor | None, first: State
    ) -> list[Tensor]:
        """The outputs, the hidden state's projection at each time, the last state, and the state before each time."""
        steps, parts = dims(fed)[0], self.kind.parts
        outputs, *before = (zeros((steps, *dims(first[0])), fed.dtype) for _ in range(1 + len(first)))
        recalled = zeros(dims(fed), fed.dtype)

        def step(index: Any, state: State) -> State:
            time = self._time(steps, index)
            for kept, part in zip(before, state, strict=True):
                kept[time] = part
            recalled[time] = dense(state[0], weight, bias)
            outputs[time], *following = self._step(parts(fed[time]), parts(recalled[time]), lengths, time, state)
            return tuple(following)

        return [outputs, recalled, *fold(steps, first, step), *before]

    def _gradients(
        self, cotangents: State, results: State, arguments: State, wanted: Any, has_bias: bool, has_lengths: bool
    ) -> list[Tensor | None]:
        """Only a second derivative gives the projections and the earlier states cotangents other than zero."""
        kind, gates, count = self.kind, self.kind.gates, self.kind.states
        fed, weight = arguments[:2]
        lengths = arguments[-1] if has_lengths else None
        recalled, before = results[1], results[2 + count :]
        of_outputs, of_recalled, of_before = cotangents[0], cotangents[1], cotangents[2 + count :]
        steps = dims(fed)[0]
        by_fed = zeros(dims(fed), fed.dtype)
        by_recalled = by_fed if kind.only_adds else zeros(dims(fed), fed.dtype)

        def step(index: Any, of_state: State) -> State:
            time = self._time(steps, from_dim(steps) - 1 - index)

            def forward(*parts: Tensor) -> State:
                return self._step(parts[:gates], parts[gates : 2 * gates], lengths, time, parts[2 * gates :])

            inputs = [*kind.parts(fed[time]), *kind.parts(recalled[time]), *(kept[time] for kept in before)]
            parts = pulled_back(forward, inputs, of_outputs[time], *of_state)
            targets = [*kind.parts(by_fed[time]), *(() if kind.only_adds else kind.parts(by_recalled[time]))]
            for target, part in zip(targets, parts, strict=False):
                target[...] = part
            earlier = [part + kept[time] for part, kept in zip(parts[2 * gates :], of_before, strict=True)]
            return earlier[0] + matmul(by_recalled[time] + of_recalled[time], weight), *earlier[1:]

        by_first = fold(steps, tuple(map(copy, cotangents[2 : 2 + count])), step)
        rows = _as_rows(by_recalled + of_recalled)
        by_weight = matmul(rows.T, _as_rows(before[0]))
        by_bias = [reduce("sum", rows, 0, False)] if has_bias else []
        return [by_fed, by_weight, *by_first, *by_bias, *([None] if has_lengths else [])]
