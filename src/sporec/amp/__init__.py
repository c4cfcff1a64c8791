"""`mindspore.amp`: mixed precision, and the scaling of a loss."""

from abc import ABC as ABC
from abc import abstractmethod as abstractmethod

from sporec._core.tensors.parameter import Parameter as Parameter
from sporec._core.tensors.tensor import Tensor as Tensor
from sporec.amp._mixed_precision import (
    DynamicLossScaleManager,
    DynamicLossScaler,
    FixedLossScaleManager,
    LossScaleManager,
    LossScaler,
    StaticLossScaler,
    auto_mixed_precision,
    build_train_network,
    custom_mixed_precision,
    get_black_list,
    get_white_list,
)
from sporec.amp._mixed_precision import _WithFloat32Loss as _WithFloat32Loss  # stored pickles name it by this path
from sporec.nn.wrap.loss_scale import all_finite

__all__ = [
    "DynamicLossScaleManager",
    "DynamicLossScaler",
    "FixedLossScaleManager",
    "LossScaleManager",
    "LossScaler",
    "StaticLossScaler",
    "all_finite",
    "auto_mixed_precision",
    "build_train_network",
    "custom_mixed_precision",
    "get_black_list",
    "get_white_list",
]
