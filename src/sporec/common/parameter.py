"""`mindspore.common.parameter`."""

from sporec.tensors.parameter import Parameter, ParameterTuple

__all__ = ["Parameter", "ParameterTuple"]
