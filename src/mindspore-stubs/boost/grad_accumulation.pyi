# Written by tools/generate_api.py. Do not edit.
from sporec.boost.grad_accumulation import (
    GradientAccumulation as GradientAccumulation,
    gradient_accumulation_op as gradient_accumulation_op,
    gradient_clear_op as gradient_clear_op,
)

__all__ = [
    "GradientAccumulation", "gradient_accumulation_op", "gradient_clear_op"
]
