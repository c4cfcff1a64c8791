# Written by tools/generate_api.py. Do not edit.
from sporec.train.loss_scale_manager import (
    DynamicLossScaleManager as DynamicLossScaleManager,
    FixedLossScaleManager as FixedLossScaleManager,
    LossScaleManager as LossScaleManager,
)

__all__ = [
    "DynamicLossScaleManager", "FixedLossScaleManager", "LossScaleManager"
]
