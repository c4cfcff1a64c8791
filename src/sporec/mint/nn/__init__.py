"""`mindspore.mint.nn`: the layers, with PyTorch's arguments and parameter names."""

from sporec.mint.nn import functional as functional
from sporec.mint.nn._stateless import LAYERS
from sporec.mint.nn._weighted import *  # noqa: F403
from sporec.nn.cell import Cell as Cell

globals().update(LAYERS)
