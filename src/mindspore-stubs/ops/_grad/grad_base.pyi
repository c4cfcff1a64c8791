# Written by tools/generate_api.py. Do not edit.
from sporec.ops._grad.grad_base import bprop_getters as bprop_getters
