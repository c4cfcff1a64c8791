"""`mindspore.common.initializer`, with the private helpers that model code imports from it."""

from sporec._core.tensors import initializers
from sporec._core.tensors.initializers import *  # noqa: F403

_calculate_fan_in_and_fan_out, _calculate_correct_fan = initializers.fans, initializers.fan
_calculate_gain, _assignment, _register = initializers.gain_of, initializers.fill, initializers.register
__all__ = initializers.__all__
