# Written by tools/generate_api.py. Do not edit.
from sporec.nn.wrap import cell_wrapper as cell_wrapper, grad_reducer as grad_reducer, loss_scale as loss_scale
from sporec.nn.wrap.cell_wrapper import (
    ForwardValueAndGrad as ForwardValueAndGrad,
    ParameterUpdate as ParameterUpdate,
    TrainOneStepCell as TrainOneStepCell,
    WithEvalCell as WithEvalCell,
    WithGradCell as WithGradCell,
    WithLossCell as WithLossCell,
)
from sporec.nn.wrap.grad_reducer import DistributedGradReducer as DistributedGradReducer
from sporec.nn.wrap.loss_scale import (
    DynamicLossScaleUpdateCell as DynamicLossScaleUpdateCell,
    FixedLossScaleUpdateCell as FixedLossScaleUpdateCell,
    TrainOneStepWithLossScaleCell as TrainOneStepWithLossScaleCell,
)

__all__ = [
    "DistributedGradReducer", "DynamicLossScaleUpdateCell", "FixedLossScaleUpdateCell", "ForwardValueAndGrad",
    "ParameterUpdate", "TrainOneStepCell", "TrainOneStepWithLossScaleCell", "WithEvalCell", "WithGradCell",
    "WithLossCell"
]
