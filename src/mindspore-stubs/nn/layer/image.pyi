# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.image import *
from sporec.nn.layer.image import _BatchNorm as _BatchNorm
