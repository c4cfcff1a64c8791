# Written by tools/generate_api.py. Do not edit.
from sporec.boost import grad_accumulation as grad_accumulation
from sporec.boost.grad_accumulation import GradientAccumulation as GradientAccumulation

__all__ = [
    "GradientAccumulation"
]
