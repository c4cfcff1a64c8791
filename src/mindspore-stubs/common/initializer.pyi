# Written by tools/generate_api.py. Do not edit.
from sporec.common.initializer import (
    Constant as Constant,
    Dirac as Dirac,
    HeNormal as HeNormal,
    HeUniform as HeUniform,
    Identity as Identity,
    Initializer as Initializer,
    Normal as Normal,
    One as One,
    Orthogonal as Orthogonal,
    Sparse as Sparse,
    TruncatedNormal as TruncatedNormal,
    Uniform as Uniform,
    VarianceScaling as VarianceScaling,
    XavierNormal as XavierNormal,
    XavierUniform as XavierUniform,
    Zero as Zero,
    _assignment as _assignment,
    _calculate_correct_fan as _calculate_correct_fan,
    _calculate_fan_in_and_fan_out as _calculate_fan_in_and_fan_out,
    _calculate_gain as _calculate_gain,
    _register as _register,
    initializer as initializer,
)

__all__ = [
    "Constant", "Dirac", "HeNormal", "HeUniform", "Identity", "Initializer", "Normal", "One", "Orthogonal", "Sparse",
    "TruncatedNormal", "Uniform", "VarianceScaling", "XavierNormal", "XavierUniform", "Zero", "initializer"
]
