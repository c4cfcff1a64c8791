# Written by tools/generate_api.py. Do not edit.
from sporec.ops.operations.sparse_ops import *
