"""MindSpore's `*Grad` operators, which `ops` imports on first use. Most are the gradient of their forward operator."""

import pkgutil
from importlib import import_module

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
