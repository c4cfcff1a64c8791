"""Checkpoints as safetensors."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import safetensors.numpy

from sporec.train.entries import CheckpointError, Choice, Entry, decode, little_endian
from sporec.typeinfer import dtypes

_DTYPES = {f"{dtype.kind.upper()}{8 * dtype.itemsize}": dtype.name for dtype in dtypes.NUMBERS}
_DTYPES |= {"BOOL": "bool", "BF16": "bfloat16", "C64": "complex64"}


def write(path: Path, entries: Mapping[str, Entry], with_checksum: bool) -> None:
    assert not with_checksum
    arrays = {name: little_endian(entry) for name, entry in entries.items() if not isinstance(entry, str)}
    # Not `save_file`, whose file only its owner may read.
    path.write_bytes(safetensors.numpy.save(arrays, {"format": "ms"}))


def read(path: Path, wanted: Choice) -> tuple[dict[str, Entry], bool]:
    """The wanted entries in the order of their names, and that the file has no checksum."""
    try:
        stored = dict(safetensors.deserialize(path.read_bytes()))  # the reader for NumPy refuses bfloat16
    except safetensors.SafetensorError as error:
        raise CheckpointError(f"it is cut or damaged, or is not a safetensors file ({error})") from None
    entries: dict[str, Entry] = {}
    for name in filter(wanted, sorted(stored)):
        tensor = stored.pop(name)
        if tensor["dtype"] not in _DTYPES:
            raise CheckpointError(f"{name!r} has the dtype {tensor['dtype']!r}, which is not supported")
        entries[name] = decode(name, _DTYPES[tensor["dtype"]], tensor["shape"], [tensor["data"]])
    return entries, False
