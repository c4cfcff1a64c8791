"""The types of a recurrent layer's walk over time, and of the walk back that its gradient takes."""

from __future__ import annotations

from typing import NamedTuple

from sporec.typeinfer.shapes import Requirements, TensorType


class Kind(NamedTuple):
    gates: int
    states: int  # the hidden state, and for an LSTM its memory
    kept: int  # how many values of each unit the gradient reads, beside the states
    only_adds: bool = True  # the projections of the input and of the hidden state, which then have the same gradient

    @property
    def gradients(self) -> int:
        """For each unit: of the input's projection, and unless they are the same, then of the hidden state's."""
        return self.gates * (1 if self.only_adds else 2)


KINDS = {"tanh": Kind(1, 1, 0), "relu": Kind(1, 1, 0), "gru": Kind(3, 1, 4, only_adds=False), "lstm": Kind(4, 2, 4)}


def recurrence(
    require: Requirements,
    fed: TensorType,
    weight: TensorType,
    *others: TensorType,
    kind: str,
    is_reversed: bool,
    keeps: bool,
) -> TensorType:
    steps, batch, _ = fed.shape
    return TensorType(fed.dtype, (KINDS[kind].states + keeps * KINDS[kind].kept, steps + 1, batch, weight.shape[1]))


def recurrence_gradient(
    require: Requirements, of_outputs: TensorType, *others: TensorType, kind: str, is_reversed: bool
) -> TensorType:
    steps, batch, units = of_outputs.shape
    return TensorType(of_outputs.dtype, (steps + 1, batch, KINDS[kind].gradients * units))
