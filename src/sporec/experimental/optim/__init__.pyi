# Written by tools/generate_api.py. Do not edit.
from sporec.experimental.optim import adam as adam, lr_scheduler as lr_scheduler, optimizer as optimizer
from sporec.experimental.optim._descent import (
    ASGD as ASGD,
    Adadelta as Adadelta,
    Adagrad as Adagrad,
    RMSprop as RMSprop,
    Rprop as Rprop,
    SGD as SGD,
)
from sporec.experimental.optim.adam import (
    Adam as Adam,
    AdamW as AdamW,
    Adamax as Adamax,
    NAdam as NAdam,
    RAdam as RAdam,
)
from sporec.experimental.optim.optimizer import Optimizer as Optimizer

__all__ = [
    "ASGD", "Adadelta", "Adagrad", "Adam", "AdamW", "Adamax", "NAdam", "Optimizer", "RAdam", "RMSprop", "Rprop", "SGD",
    "lr_scheduler"
]
