# Written by tools/generate_api.py. Do not edit.
from sporec.nn.layer.channel_shuffle import *
from sporec.nn.layer.channel_shuffle import _BatchNorm as _BatchNorm
