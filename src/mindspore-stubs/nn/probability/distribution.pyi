# Written by tools/generate_api.py. Do not edit.
from sporec.nn.probability.distribution import (
    Cauchy as Cauchy,
    Distribution as Distribution,
    Exponential as Exponential,
    Logistic as Logistic,
    Normal as Normal,
    Uniform as Uniform,
)

__all__ = [
    "Cauchy", "Distribution", "Exponential", "Logistic", "Normal", "Uniform"
]
