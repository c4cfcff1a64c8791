# Written by tools/generate_api.py. Do not edit.
from sporec.train.metrics.accuracy import *
