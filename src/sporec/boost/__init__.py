"""`mindspore.boost`, of which there is only gradient accumulation."""

from sporec.boost.grad_accumulation import GradientAccumulation

__all__ = ["GradientAccumulation"]
