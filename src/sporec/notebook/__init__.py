"""`explain` and `%load_ext sporec`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec import alias
from sporec.compiler.function import as_compiled
from sporec.compiler.pipeline import Explanation


def explain(f: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Explanation:
    """Compile a function or cell for these arguments, without running it, and return the graph and the kernels."""
    explanation = as_compiled(f).compile(args, kwargs, explain=True).explanation
    assert explanation
    return explanation


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext sporec` makes `import mindspore` give sporec, also where MindSpore is installed."""
    alias.install()
