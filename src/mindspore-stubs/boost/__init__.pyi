# Written by tools/generate_api.py. Do not edit.
from sporec.boost import *
from mindspore.boost import grad_accumulation as grad_accumulation
