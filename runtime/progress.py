"""A line that counts kernels off, on a terminal or in a notebook, once building them has taken a while."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

SHOWN_AFTER_SECONDS = 1.0

_is_hidden = ContextVar("is_hidden", default=False)


@contextmanager
def hidden() -> Iterator[None]:
    """For a compile that the user has not asked for."""
    token = _is_hidden.set(True)
    try:
        yield
    finally:
        _is_hidden.reset(token)


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


class Progress:
    def __init__(self, total: int) -> None:
        self._total = total
        self._show_from = time.monotonic() + SHOWN_AFTER_SECONDS
        self._shown = ""
        self._handle: Any = None  # of the notebook's output

    def update(self, done: int) -> None:
        text = f"sporec: {done} of {self._total} kernels built"
        if text == self._shown or _is_hidden.get() or time.monotonic() < self._show_from:
            return
        if self._handle:
            self._handle.update({"text/plain": text}, raw=True)
        elif _in_notebook():
            self._handle = sys.modules["IPython"].display.display({"text/plain": text}, raw=True, display_id=True)
        elif sys.stderr and sys.stderr.isatty():
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        else:
            return
        self._shown = text

    def erase(self) -> None:
        if self._handle:
            self._handle.update({"text/plain": ""}, raw=True)
        elif self._shown:
            print("\r" + " " * len(self._shown), end="\r", file=sys.stderr, flush=True)
