# Written by tools/generate_api.py. Do not edit.
from sporec.nn.wrap.cell_wrapper import (
    ForwardValueAndGrad as ForwardValueAndGrad,
    ParameterUpdate as ParameterUpdate,
    TrainOneStepCell as TrainOneStepCell,
    WithEvalCell as WithEvalCell,
    WithGradCell as WithGradCell,
    WithLossCell as WithLossCell,
)

__all__ = [
    "ForwardValueAndGrad", "ParameterUpdate", "TrainOneStepCell", "WithEvalCell", "WithGradCell", "WithLossCell"
]
