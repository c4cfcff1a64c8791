"""Checkpoints as safetensors, with what MindSpore adds in their metadata. docs/checkpoints.md lists that."""

from __future__ import annotations

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from sporec.train._entries import CheckpointError, Choice, Entry, decode, little_endian, unsupported_dtype
from sporec.train._safetensors_checksum import checksum
from sporec.typeinfer import dtypes

_DTYPES = {f"{dtype.kind.upper()}{8 * dtype.itemsize}": dtype.name for dtype in dtypes.NUMBERS}
_DTYPES |= {"BOOL": "bool", "BF16": "bfloat16", "C64": "complex64"}
_CODES = {name: code for code, name in _DTYPES.items()}
_FORMAT = "format"
_CHECKSUM = "crc_num"
_DEDUPLICATED = "remove_redundancy"
_LENGTH_BYTES = 8


def _as_stored(array: NDArray[Any]) -> dict[str, Any]:
    return {"dtype": _CODES[array.dtype.name], "shape": array.shape, "data": array.reshape(-1).view(np.uint8).data}


def write(file: BinaryIO, entries: Mapping[str, Entry], with_checksum: bool) -> None:
    arrays = {name: little_endian(entry) for name, entry in entries.items() if not isinstance(entry, str)}
    metadata = {_FORMAT: "ms"}
    if with_checksum:
        metadata[_CHECKSUM] = str(checksum({name: _as_stored(array) for name, array in arrays.items()}))
    file.write(safetensors.numpy.save(arrays, metadata))


def _parse(content: bytes) -> tuple[dict[str, Any], dict[str, str]]:
    """The tensors and the metadata."""
    try:
        tensors = dict(safetensors.deserialize(content))  # the reader for NumPy refuses bfloat16
    except safetensors.SafetensorError as error:
        raise CheckpointError(f"it is cut or damaged, or is not a safetensors file ({error})") from None
    length = int.from_bytes(content[:_LENGTH_BYTES], "little")
    header = json.loads(content[_LENGTH_BYTES : _LENGTH_BYTES + length])
    return tensors, header.get("__metadata__") or {}


def _dtype(name: str, stored: str, metadata: Mapping[str, str]) -> str:
    """For a dtype that safetensors lacks, MindSpore stores another, and notes the real one under the entry's name."""
    if stored not in _DTYPES:
        raise unsupported_dtype(name, stored)
    noted = None if name in (_FORMAT, _CHECKSUM, _DEDUPLICATED) else metadata.get(name)
    is_dtype = noted == "Int4" or metadata.get(_FORMAT) == "ms"  # other writers may note anything
    if noted and is_dtype and noted != str(dtypes.as_dtype(_DTYPES[stored])):
        raise unsupported_dtype(name, noted)
    return _DTYPES[stored]


def read(path: Path, wanted: Choice) -> tuple[dict[str, Entry], bool]:
    """The wanted entries in the order of their names, and whether the file has a checksum."""
    tensors, metadata = _parse(path.read_bytes())
    has_checksum = _CHECKSUM in metadata
    if has_checksum and metadata[_CHECKSUM] != str(checksum(tensors)):
        raise CheckpointError("it is damaged: its checksum does not match")
    if metadata.get(_DEDUPLICATED) == "True":
        warnings.warn(f"{path} was saved with remove_redundancy, so it may lack what other ranks saved", stacklevel=4)
    entries: dict[str, Entry] = {}
    for name in filter(wanted, sorted(tensors)):
        tensor = tensors.pop(name)
        entries[name] = decode(name, _dtype(name, tensor["dtype"], metadata), tensor["shape"], [tensor["data"]])
    return entries, has_checksum
