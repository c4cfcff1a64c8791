# Written by tools/generate_api.py. Do not edit.
from sporec.train.summary import summary_record as summary_record
from sporec.train.summary._record import SummaryRecord as SummaryRecord

__all__ = [
    "SummaryRecord"
]
