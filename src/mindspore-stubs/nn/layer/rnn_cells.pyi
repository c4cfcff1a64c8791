# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.rnn_cells import *
from sporec.nn.layer.rnn_cells import _BatchNorm as _BatchNorm
