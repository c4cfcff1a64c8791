# Written by tools/generate_api.py. Do not edit.
from sporec.train.summary import *
from mindspore.train.summary import summary_record as summary_record
