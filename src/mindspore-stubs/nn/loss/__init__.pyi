# Written by tools/generate_api.py. Do not edit.
from sporec.nn.loss import *
from mindspore.nn.loss import loss as loss
