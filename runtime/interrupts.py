"""Ctrl-C arrives as KeyboardInterrupt, also from within the libraries that compiling calls."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def interruptible() -> Iterator[None]:
    """Raises a KeyboardInterrupt that the block has lost.

    libcst's clean-up can fail on the state that an interrupt leaves, which hides it behind another error. Numba and
    llvmlite run many finalisers, in which Python only prints it.
    """
    if threading.current_thread() is not threading.main_thread():  # no other gets signals
        yield
        return
    outer_hook, outer_error = sys.unraisablehook, sys.exc_info()[1]
    swallowed: list[object] = []

    def hook(unraisable: Any) -> None:
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            swallowed.append(unraisable)
        else:
            outer_hook(unraisable)

    try:
        sys.unraisablehook = hook
        yield
    except Exception as error:  # any error can be the one that hides it
        if swallowed or _follows_interrupt(error, outer_error):
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = outer_hook
    if swallowed:
        raise KeyboardInterrupt


def _follows_interrupt(error: BaseException | None, handled: BaseException | None) -> bool:
    """`handled` was being handled before the block began, so it is none of the block's business."""
    while error is not None and error is not handled:
        if isinstance(error, KeyboardInterrupt):
            return True
        error = error.__context__
    return False
