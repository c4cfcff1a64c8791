# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.ftrl import *
