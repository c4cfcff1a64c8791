# Written by tools/generate_api.py. Do not edit.
from sporec.numpy import *
from mindspore.numpy import fft as fft, random as random
