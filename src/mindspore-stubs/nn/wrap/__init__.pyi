# Written by tools/generate_api.py. Do not edit.
from sporec.nn.wrap import *
from mindspore.nn.wrap import cell_wrapper as cell_wrapper, grad_reducer as grad_reducer, loss_scale as loss_scale
