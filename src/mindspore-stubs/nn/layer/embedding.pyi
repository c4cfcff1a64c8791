# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.embedding import *
from sporec.nn.layer.embedding import _BatchNorm as _BatchNorm
