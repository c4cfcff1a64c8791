"""`explain`, `profile` and `%load_ext sporec`. What they return shows as HTML in a notebook, and as text elsewhere."""

from __future__ import annotations

from typing import Any

from sporec._compat import alias
from sporec._core.notebook.explanation import explain
from sporec._core.notebook.profiling import profile

__all__ = ["explain", "load_ipython_extension", "profile"]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext sporec` makes `import mindspore` give sporec, also where MindSpore is installed."""
    alias.install()
