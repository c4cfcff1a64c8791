"""`mindspore.common.parameter`."""

from sporec._core.tensors.parameter import Parameter, ParameterTuple

__all__ = ["Parameter", "ParameterTuple"]
