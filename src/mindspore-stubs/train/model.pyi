# Written by tools/generate_api.py. Do not edit.
from sporec.train.model import Model as Model

__all__ = [
    "Model"
]
