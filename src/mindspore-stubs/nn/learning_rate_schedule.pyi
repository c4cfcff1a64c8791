# Written by tools/generate_api.py. Do not edit.
from sporec.nn.learning_rate_schedule import (
    CosineDecayLR as CosineDecayLR,
    ExponentialDecayLR as ExponentialDecayLR,
    InverseDecayLR as InverseDecayLR,
    LearningRateSchedule as LearningRateSchedule,
    NaturalExpDecayLR as NaturalExpDecayLR,
    PolynomialDecayLR as PolynomialDecayLR,
    WarmUpLR as WarmUpLR,
)

__all__ = [
    "CosineDecayLR", "ExponentialDecayLR", "InverseDecayLR", "LearningRateSchedule", "NaturalExpDecayLR",
    "PolynomialDecayLR", "WarmUpLR"
]
