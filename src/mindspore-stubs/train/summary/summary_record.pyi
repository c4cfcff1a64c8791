# Written by tools/generate_api.py. Do not edit.
from sporec.train.summary.summary_record import *
