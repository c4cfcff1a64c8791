# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.transformer import *
from sporec.nn.layer.transformer import _BatchNorm as _BatchNorm
