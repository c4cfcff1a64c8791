"""`mindspore.common.initializer`, with the private helpers that model code imports from it."""

from sporec._core.tensors import initializers as _initializers
from sporec._core.tensors.initializers import (
    Constant,
    Dirac,
    HeNormal,
    HeUniform,
    Identity,
    Initializer,
    Normal,
    One,
    Orthogonal,
    Sparse,
    TruncatedNormal,
    Uniform,
    VarianceScaling,
    XavierNormal,
    XavierUniform,
    Zero,
    initializer,
)

_calculate_fan_in_and_fan_out, _calculate_correct_fan = _initializers.fans, _initializers.fan
_calculate_gain, _assignment, _register = _initializers.gain_of, _initializers.fill, _initializers.register

__all__ = [
    "Constant",
    "Dirac",
    "HeNormal",
    "HeUniform",
    "Identity",
    "Initializer",
    "Normal",
    "One",
    "Orthogonal",
    "Sparse",
    "TruncatedNormal",
    "Uniform",
    "VarianceScaling",
    "XavierNormal",
    "XavierUniform",
    "Zero",
    "initializer",
]
