# Written by tools/generate_api.py. Do not edit.
from sporec.nn._listed import *
from sporec.nn._normalization import _BatchNorm as _BatchNorm
