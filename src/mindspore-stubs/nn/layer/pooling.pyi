# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.pooling import *
from sporec.nn.layer.pooling import _BatchNorm as _BatchNorm
