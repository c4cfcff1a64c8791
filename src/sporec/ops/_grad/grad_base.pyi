# Written by tools/generate_api.py. Do not edit.
from types import SimpleNamespace

bprop_getters: SimpleNamespace
