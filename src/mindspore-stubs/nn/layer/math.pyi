# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.math import *
from sporec.nn.layer.math import _BatchNorm as _BatchNorm
