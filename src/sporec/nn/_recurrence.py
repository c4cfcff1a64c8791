"""A recurrent layer's walk over time. Compiled code takes it whole, and eager mode step by step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from sporec._core.autodiff.folding import fold
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import zeros
from sporec._ops.array.shaping import split
from sporec._ops.linalg.matmuls import dense
from sporec._ops.math.arithmetic import where
from sporec._ops.math.elementary import tanh
from sporec._ops.nn.activations import relu
from sporec._ops.nn.recurrence import is_walked_whole, walk
from sporec._ops.nn.recurrent import Gates, State, gru_gates, lstm_gates
from sporec._ops.operands import as_tensor, dims
from sporec.typeinfer.rules import recurrence as rules
from sporec.typeinfer.sizes import Dim


class Kind(NamedTuple):
    name: str
    combine: Callable[[Gates, Gates, State], State]  # from the projections of the input and of the hidden state

    @property
    def gates(self) -> int:
        return rules.KINDS[self.name].gates

    @property
    def states(self) -> int:
        return rules.KINDS[self.name].states

    def parts(self, projection: Tensor) -> Gates:
        return split(projection, projection.shape[-1] // self.gates, -1)

    def step(self, fed: Tensor, recalled: Tensor, state: State) -> State:
        return self.combine(self.parts(fed), self.parts(recalled), state)


KINDS = {
    "tanh": Kind("tanh", lambda fed, recalled, _: (tanh(fed[0] + recalled[0]),)),
    "relu": Kind("relu", lambda fed, recalled, _: (relu(fed[0] + recalled[0]),)),
    "gru": Kind("gru", gru_gates),
    "lstm": Kind("lstm", lstm_gates),
}


@dataclass(frozen=True)
class Walk:
    """One layer in one direction."""

    kind: Kind
    is_reversed: bool

    def __call__(
        self, fed: Tensor, weight: Tensor, bias: Tensor | None, lengths: Tensor | None, first: State
    ) -> tuple[Tensor, State]:
        """The output at each time, and the last state. `fed` is the projection of all the inputs."""
        if is_walked_whole(fed, weight, bias):
            return walk(self.kind.name, fed, weight, bias, first, lengths, self.is_reversed)
        return self._by_steps(fed, weight, bias, lengths, first)

    def _time(self, steps: Dim, index: Any) -> Any:
        return from_dim(steps) - 1 - index if self.is_reversed else index

    def _step(self, fed: Gates, recalled: Gates, lengths: Tensor | None, time: Any, state: State) -> State:
        """The output, and then the next state. A sequence that has ended keeps its state."""
        following = self.kind.combine(fed, recalled, state)
        if lengths is None:
            return following[0], *following
        inside = lengths[:, None] > time
        return where(inside, following[0], 0), *(where(inside, *pair) for pair in zip(following, state, strict=True))

    def _by_steps(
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
