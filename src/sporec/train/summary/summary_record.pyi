# Written by tools/generate_api.py. Do not edit.
from sporec.train.summary._record import SummaryRecord as SummaryRecord
