# Written by tools/generate_api.py. Do not edit.
from sporec.ops.operations.nn_ops import *
