"""`mindspore.nn.optim`: the optimisers."""

from sporec.nn.optim.adam import Adam, AdaMax, AdamWeightDecay, Lamb, LazyAdam
from sporec.nn.optim.optimizer import Optimizer
from sporec.nn.optim.sgd import ASGD, SGD, Momentum

__all__ = ["ASGD", "SGD", "AdaMax", "Adam", "AdamWeightDecay", "Lamb", "LazyAdam", "Momentum", "Optimizer"]
