# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.timedistributed import *
from sporec.nn.layer.timedistributed import _BatchNorm as _BatchNorm
