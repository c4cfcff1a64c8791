"""`mindspore.experimental.optim`: optimisers whose settings live in `param_groups`, and schedulers for their rates."""

from sporec.experimental.optim import lr_scheduler
from sporec.experimental.optim._descent import ASGD, SGD, Adadelta, Adagrad, RMSprop, Rprop
from sporec.experimental.optim.adam import Adam, Adamax, AdamW, NAdam, RAdam
from sporec.experimental.optim.optimizer import Optimizer

__all__ = [
    "ASGD", "SGD", "Adadelta", "Adagrad", "Adam", "AdamW", "Adamax", "NAdam", "Optimizer", "RAdam", "RMSprop", "Rprop",
    "lr_scheduler",
]  # fmt: skip
