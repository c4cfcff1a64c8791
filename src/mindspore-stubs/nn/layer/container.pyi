# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.container import *
from sporec.nn.layer.container import _BatchNorm as _BatchNorm
