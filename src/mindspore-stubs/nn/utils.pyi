# Written by tools/generate_api.py. Do not edit.
from sporec.nn.utils import no_init_parameters as no_init_parameters

__all__ = [
    "no_init_parameters"
]
