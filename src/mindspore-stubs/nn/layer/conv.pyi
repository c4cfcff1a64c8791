# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.conv import *
from sporec.nn.layer.conv import _BatchNorm as _BatchNorm
