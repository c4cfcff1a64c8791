# Written by tools/generate_api.py. Do not edit.
from sporec.train.dataset_helper import (
    DatasetHelper as DatasetHelper,
    connect_network_with_dataset as connect_network_with_dataset,
    data_sink as data_sink,
)

__all__ = [
    "DatasetHelper", "connect_network_with_dataset", "data_sink"
]
