"""Recurrent layers and their cells."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from sporec._core.checks import check_bool, check_int, check_number
from sporec._core.tensors.initializers import Uniform, initializer
from sporec._core.tensors.parameter import Parameter, ParameterTuple
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import zeros
from sporec._ops.array.shaping import concat, copy, stack, swapaxes
from sporec._ops.linalg.matmuls import dense
from sporec._ops.nn.recurrent import State
from sporec._ops.operands import as_tensor, dims, positive_ints
from sporec._ops.random.streams import dropout as drop
from sporec.nn._recurrence import KINDS, Walk
from sporec.nn.cell import Cell
from sporec.typeinfer.dtypes import DType, float32
from sporec.typeinfer.shapes import Shape


def _plain(nonlinearity: str) -> str:
    if nonlinearity not in ("tanh", "relu"):
        raise ValueError(f"nonlinearity must be 'tanh' or 'relu', got {nonlinearity!r}")
    return nonlinearity


class _Recurrent(Cell):
    _kind: str

    def __init__(self, input_size: int, hidden_size: int, has_bias: bool) -> None:
        super().__init__()
        (self.input_size,) = positive_ints(input_size, 1, "input_size")
        (self.hidden_size,) = positive_ints(hidden_size, 1, "hidden_size")
        self.has_bias = check_bool("has_bias", has_bias)

    def _add_parameters(self, inputs: dict[str, int], dtype: DType, gates: int | None = None) -> None:
        """`inputs` holds the input size of each set of weights, by the ending of their names."""
        rows = (gates or KINDS[self._kind].gates) * self.hidden_size
        init = Uniform(1 / math.sqrt(self.hidden_size))
        for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh"):
            for ending, size in inputs.items():
                shape = {"weight_ih": (rows, size), "weight_hh": (rows, self.hidden_size)}.get(name, (rows,))
                wanted = self.has_bias or name.startswith("weight")
                setattr(self, name + ending, Parameter(initializer(init, shape, dtype)) if wanted else None)

    def _project(self, x: Tensor, name: str) -> Tensor:
        return as_tensor(dense(x, getattr(self, f"weight_{name}"), getattr(self, f"bias_{name}")), x.dtype)

    def _require_input(self, x: Tensor, rank: int) -> None:
        error_template = (
            f"{type(self).__name__} needs {rank} dimensions, the last of {self.input_size}, got {{}}",
            x._type,
        )
        require().equal(x.ndim, rank, *error_template)
        require().equal(dims(x)[-1], self.input_size, *error_template)

    def _state(self, hx: Any, shape: Shape, dtype: DType) -> State:
        paired = KINDS[self._kind].states == 2
        state = tuple(hx) if paired and isinstance(hx, tuple | list) else (hx,)
        if len(state) != 1 + paired or not all(isinstance(part, Tensor) for part in state):
            raise TypeError(f"hx must be {'two Tensors' if paired else 'a Tensor'}, got {type(hx).__name__}")
        for part in state:
            error_template = "hx must have the shape {}, got {}", shape, part._type
            require().equal(part.ndim, len(shape), *error_template)
            for mine, wanted in zip(dims(part), shape, strict=True):
                require().equal(mine, wanted, *error_template)
        return tuple(as_tensor(part, dtype) for part in state)


class RNNCellBase(_Recurrent):
    """The weights of one step with `num_chunks` gates. A subclass defines `construct`."""

    def __init__(
        self, input_size: int, hidden_size: int, has_bias: bool, num_chunks: int, dtype: DType = float32
    ) -> None:
        super().__init__(input_size, hidden_size, has_bias)
        self._add_parameters({"": input_size}, dtype, check_int("num_chunks", num_chunks))


class _Step(RNNCellBase):
    def __init__(self, input_size: int, hidden_size: int, has_bias: bool = True, dtype: DType = float32) -> None:
        super().__init__(input_size, hidden_size, has_bias, KINDS[self._kind].gates, dtype)

    def construct(self, x: Tensor, hx: Any) -> Any:
        self._require_input(x, 2)
        state = self._state(hx, (dims(x)[0], self.hidden_size), x.dtype)
        state = KINDS[self._kind].step(self._project(x, "ih"), self._project(state[0], "hh"), state)
        return state if len(state) > 1 else state[0]


class RNNCell(_Step):
    """One step of an RNN."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        has_bias: bool = True,
        nonlinearity: str = "tanh",
        dtype: DType = float32,
    ) -> None:
        self._kind = _plain(nonlinearity)
        super().__init__(input_size, hidden_size, has_bias, dtype)


class GRUCell(_Step):
    """One step of a GRU."""

    _kind = "gru"


class LSTMCell(_Step):
    """One step of an LSTM. Its state is the pair (h, c)."""

    _kind = "lstm"


def _listed(name: str) -> property:
    """One kind of parameter of every layer and direction, to be read or replaced together."""

    def names(self: _Layers) -> list[str]:
        if name.startswith("bias") and not self.has_bias:
            return []
        return [name + ending for layer in range(self.num_layers) for ending in self._endings(layer)]

    def replace(self: _Layers, parameters: Sequence[Parameter]) -> None:
        if len(parameters) != len(names(self)):
            raise ValueError(f"expected a parameter for each of {names(self)}, got {len(parameters)}")
        for own, parameter in zip(names(self), parameters, strict=True):
            setattr(self, own, parameter)

    return property(lambda self: ParameterTuple(getattr(self, own) for own in names(self)), replace)


class _Layers(_Recurrent):
    w_ih_list, w_hh_list, b_ih_list, b_hh_list = map(_listed, ("weight_ih", "weight_hh", "bias_ih", "bias_hh"))

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        has_bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        dtype: DType = float32,
    ) -> None:
        super().__init__(input_size, hidden_size, has_bias)
        check_bool("batch_first", batch_first), check_bool("bidirectional", bidirectional)
        if check_number("dropout", dropout) >= 1:
            raise ValueError(f"dropout must be at least 0 and below 1, got {dropout}")
        (self.num_layers,) = positive_ints(num_layers, 1, "num_layers")
        self.batch_first = batch_first
        self.dropout = dropout
        self.bidirectional = bidirectional
        inputs = [input_size] + [hidden_size * (1 + bidirectional)] * (num_layers - 1)
        self._add_parameters({end: size for layer, size in enumerate(inputs) for end in self._endings(layer)}, dtype)

    def _endings(self, layer: int) -> list[str]:
        return [f"_l{layer}", f"_l{layer}_reverse"][: 1 + self.bidirectional]

    def _walk(self, x: Tensor, first: State, ending: str, lengths: Tensor | None) -> tuple[Tensor, State]:
        """One layer in one direction: its output at each time, and its last state."""
        fed = self._project(x, "ih" + ending)  # one large product, ahead of the loop
        weight, bias = getattr(self, f"weight_hh{ending}"), getattr(self, f"bias_hh{ending}")
        return Walk(KINDS[self._kind], ending.endswith("reverse"))(fed, weight, bias, lengths, first)

    def construct(self, x: Tensor, hx: Any = None, seq_length: Tensor | None = None) -> tuple[Tensor, Any]:
        self._require_input(x, 3)
        x = swapaxes(x, 0, 1) if self.batch_first else x
        shape = self.num_layers * (1 + self.bidirectional), dims(x)[1], self.hidden_size
        first = (zeros(shape, x.dtype),) * KINDS[self._kind].states if hx is None else self._state(hx, shape, x.dtype)
        if seq_length is not None:
            error_template = "seq_length needs one length for each of {} sequences, got {}", shape[1], seq_length._type
            require().equal(seq_length.ndim, 1, *error_template)
            require().equal(dims(seq_length)[0], shape[1], *error_template)
        ends: list[State] = []
        for layer in range(self.num_layers):
            x = drop(x, self.dropout, self.training) if layer else x
            outputs = []
            for ending in self._endings(layer):
                output, end = self._walk(x, tuple(part[len(ends)] for part in first), ending, seq_length)
                outputs.append(output)
                ends.append(end)
            x = concat(outputs, -1) if self.bidirectional else outputs[0]
        last = tuple(stack(parts) for parts in zip(*ends, strict=True))
        return copy(swapaxes(x, 0, 1)) if self.batch_first else x, last if len(last) > 1 else last[0]


class RNN(_Layers):
    """Layers of h = tanh(Wx + Uh + b), or of relu. Returns the last layer's outputs, and every layer's last state."""

    def __init__(self, *args: Any, nonlinearity: str = "tanh", **kwargs: Any) -> None:
        self._kind = _plain(nonlinearity)
        super().__init__(*args, **kwargs)


class GRU(_Layers):
    """Layers of gated recurrent units. Returns the last layer's outputs, and every layer's last state."""

    _kind = "gru"


class LSTM(_Layers):
    """Layers of long short-term memory. Returns the last layer's outputs, and every layer's last (h, c)."""

    _kind = "lstm"
