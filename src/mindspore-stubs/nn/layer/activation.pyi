# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.activation import *
from sporec.nn.layer.activation import _BatchNorm as _BatchNorm
