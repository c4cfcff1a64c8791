# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.rmsprop import Adadelta as Adadelta, RMSProp as RMSProp

__all__ = [
    "Adadelta", "RMSProp"
]
