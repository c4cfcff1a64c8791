"""Ctrl-C arrives as KeyboardInterrupt, also from within the libraries that compiling calls; and other signals."""

from __future__ import annotations

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


def is_signal_handler(frame: FrameType) -> bool:
    """Such a function is given the frame that it interrupts."""
    given = [x for value in frame.f_locals.values() for x in (value if type(value) is tuple else [value])]
    return frame.f_back is not None and any(x is frame.f_back for x in given)


def comes_from_signal(error: BaseException) -> bool:
    """Whether a handler has raised it, as for a time limit. It then says nothing about the code that was running."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(is_signal_handler(frame) for frame in frames[1:])


def pass_on_signal(error: BaseException) -> None:
    """For code that is about to swallow an error."""
    if comes_from_signal(error):
        raise error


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
