"""Drafts: the hidden files that are written first, and then renamed to what the user asked for.

A writer holds a lock on its draft. The system lifts it when the process dies, which is how a later writer tells the
abandoned drafts from the live ones. A process id could not: ids are reused, and mean nothing across containers.
"""

from __future__ import annotations

import fcntl
import os
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Nothing of the final name is in it, so no search for checkpoints finds a draft.
_NAME = re.compile(r"\.sporec-(?P<host>[0-9a-f]{8})-[0-9a-f]{16}\.draft")
_ABANDONED_AFTER_SECONDS = 3600


def _host() -> str:
    return f"{zlib.crc32(os.fsencode(os.uname().nodename)):08x}"


def fresh_name(folder: Path) -> Path:
    return folder / f".sporec-{_host()}-{os.urandom(8).hex()}.draft"


@contextmanager
def locked_draft(folder: Path, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file, which is removed at the end unless it has been renamed."""
    while True:
        path = fresh_name(folder)
        file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        try:
            with suppress(OSError):  # some file systems have no locks
                fcntl.flock(file, fcntl.LOCK_EX)
            if path.exists():  # until it was locked, another writer could take it for abandoned
                yield path, file
                return
        finally:
            with suppress(OSError):  # a draft that is kept has been synced; one that failed would fail again here
                file.close()
            path.unlink(missing_ok=True)


def remove_abandoned(folder: Path) -> None:
    """Free the room that killed writers took. What cannot be read or removed is left alone."""
    try:
        names = os.listdir(folder)
    except PermissionError:
        return
    for name in names:
        if match := _NAME.fullmatch(name):
            with suppress(OSError):
                _remove_if_abandoned(folder / name, is_local=match["host"] == _host())


def _remove_if_abandoned(path: Path, is_local: bool) -> None:
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
            is_proved_dead = is_local  # a shared file system may not show the locks of other machines
        except BlockingIOError:
            return
        except OSError:
            is_proved_dead = False
        if is_proved_dead or time.time() - os.fstat(descriptor).st_mtime > _ABANDONED_AFTER_SECONDS:
            path.unlink()
    finally:
        os.close(descriptor)
