# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.optimizer import Optimizer as Optimizer, opt_init_args_register as opt_init_args_register

__all__ = [
    "Optimizer", "opt_init_args_register"
]
