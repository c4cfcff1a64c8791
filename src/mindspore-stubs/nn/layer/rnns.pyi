# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.rnns import *
from sporec.nn.layer.rnns import _BatchNorm as _BatchNorm
