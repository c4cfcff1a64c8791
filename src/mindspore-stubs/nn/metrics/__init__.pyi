# Written by tools/generate_api.py. Do not edit.
from sporec.nn.metrics import *
from mindspore.nn.metrics import metric as metric
