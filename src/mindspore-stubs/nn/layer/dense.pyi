# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.dense import *
from sporec.nn.layer.dense import _BatchNorm as _BatchNorm
