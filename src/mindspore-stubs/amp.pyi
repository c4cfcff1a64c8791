# Written by tools/generate_api.py. Do not edit.
from sporec.amp import (
    ABC as ABC,
    DynamicLossScaleManager as DynamicLossScaleManager,
    DynamicLossScaler as DynamicLossScaler,
    FixedLossScaleManager as FixedLossScaleManager,
    LossScaleManager as LossScaleManager,
    LossScaler as LossScaler,
    Parameter as Parameter,
    StaticLossScaler as StaticLossScaler,
    Tensor as Tensor,
    _WithFloat32Loss as _WithFloat32Loss,
    abstractmethod as abstractmethod,
    all_finite as all_finite,
    auto_mixed_precision as auto_mixed_precision,
    build_train_network as build_train_network,
    custom_mixed_precision as custom_mixed_precision,
    get_black_list as get_black_list,
    get_white_list as get_white_list,
)

__all__ = [
    "DynamicLossScaleManager", "DynamicLossScaler", "FixedLossScaleManager", "LossScaleManager", "LossScaler",
    "StaticLossScaler", "all_finite", "auto_mixed_precision", "build_train_network", "custom_mixed_precision",
    "get_black_list", "get_white_list"
]
