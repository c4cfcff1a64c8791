# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.combined import *
from sporec.nn.layer.combined import _BatchNorm as _BatchNorm
