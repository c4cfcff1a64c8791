# Written by tools/generate_api.py. Do not edit.
from sporec.ops.function.math_func import *
