# Written by tools/generate_api.py. Do not edit.
from sporec._ops.math.formulas import exp2 as exp2, sinc as sinc
from sporec.mint.nn._functional import log_softmax as log_softmax
from sporec.ops.functional import erfc as erfc, expm1 as expm1, log1p as log1p, round as round

__all__ = [
    "erfc", "exp2", "expm1", "log1p", "log_softmax", "round", "sinc"
]
