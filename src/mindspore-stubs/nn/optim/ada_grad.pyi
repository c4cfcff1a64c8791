# Written by tools/generate_api.py. Do not edit.
from sporec.nn.optim.ada_grad import Adagrad as Adagrad, FTRL as FTRL, ProximalAdagrad as ProximalAdagrad

__all__ = [
    "Adagrad", "FTRL", "ProximalAdagrad"
]
