# Written by tools/generate_api.py. Do not edit.
from sporec.nn.metrics.metric import Metric as Metric, rearrange_inputs as rearrange_inputs

__all__ = [
    "Metric", "rearrange_inputs"
]
