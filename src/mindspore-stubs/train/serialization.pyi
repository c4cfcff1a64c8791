# Written by tools/generate_api.py. Do not edit.
from sporec.train.serialization import (
    Parameter as Parameter,
    Tensor as Tensor,
    export as export,
    load as load,
    load_checkpoint as load_checkpoint,
    load_param_into_net as load_param_into_net,
    save_checkpoint as save_checkpoint,
)

__all__ = [
    "export", "load", "load_checkpoint", "load_param_into_net", "save_checkpoint"
]
