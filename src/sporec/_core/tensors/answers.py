"""What eager mode remembers of a primitive and its inputs' types, so that it asks the type rule only once."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from sporec._core.ir.graph import Primitive
from sporec._core.tensors.meter import cost_of
from sporec.context import _settings
from sporec.runtime.memory import CHECKED_FROM
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import likely

MOST_ANSWERS = 4096


class _Typed(Protocol):
    _type: TensorType


class Answer(NamedTuple):
    kind: TensorType
    cost: float  # the meter's estimate, which is zero for a view and for nothing else


_answers: dict[tuple[Any, ...], Answer] = {}


def _question(primitive: Primitive, inputs: Sequence[_Typed], attrs: dict[str, Any]) -> tuple[Any, ...]:
    return (primitive, _settings.device_target, *attrs.items(), *[x._type for x in inputs])


def remember(primitive: Primitive, inputs: Sequence[_Typed], attrs: dict[str, Any], kind: TensorType) -> Answer:
    answer = Answer(kind, cost_of(primitive, [x._type for x in inputs], kind))
    if len(_answers) >= MOST_ANSWERS:
        _answers.clear()
    if likely(kind.size) * kind.dtype.itemsize < CHECKED_FROM:  # a larger one has to ask for room each time
        with suppress(TypeError):  # an attribute may be an array
            _answers[_question(primitive, inputs, attrs)] = answer
    return answer


def recall(primitive: Primitive, inputs: Sequence[_Typed], attrs: dict[str, Any]) -> Answer | None:
    try:
        return _answers.get(_question(primitive, inputs, attrs))
    except TypeError:
        return None
