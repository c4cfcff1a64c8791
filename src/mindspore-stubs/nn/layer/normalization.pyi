# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.normalization import *
from sporec.nn.layer.normalization import _BatchNorm as _BatchNorm
