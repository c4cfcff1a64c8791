# Written by tools/generate_api.py. Do not edit.
from sporec.communication import *
from mindspore.communication import management as management
