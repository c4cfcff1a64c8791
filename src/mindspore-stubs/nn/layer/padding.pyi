# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.padding import *
from sporec.nn.layer.padding import _BatchNorm as _BatchNorm
