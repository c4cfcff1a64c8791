# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.basic import *
from sporec.nn.layer.basic import _BatchNorm as _BatchNorm
