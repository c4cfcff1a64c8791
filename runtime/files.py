"""Writing a file so that a failure leaves whatever was there before."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` if the block ends without an error."""
    final = Path(os.path.realpath(path))
    if not final.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {os.path.dirname(path)!r} to write {final.name!r} in")
    draft = final.with_name(f".draft-{os.getpid()}-{threading.get_ident()}-{final.name[-100:]}")
    try:
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)
