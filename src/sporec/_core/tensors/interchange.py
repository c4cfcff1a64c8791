"""Sharing a real GPU's memory with other libraries, through DLPack and `__cuda_array_interface__`."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from sporec._core.tensors.gpu import Held, Result
from sporec.context import _settings
from sporec.runtime.cuda import current_device
from sporec.runtime.cuda.mirror import Mirror
from sporec.runtime.memory import address_of
from sporec.typeinfer.dtypes import as_dtype

HOST, GPU = (1, 0), (2, 0)  # in DLPack's numbers


class _Foreign(NamedTuple):
    address: int
    owner: object


def shares_on_gpu(tensor: Held) -> bool:
    """Whether the tensor has been used on a real GPU, and so is offered to others there."""
    return tensor._mirror is not None and tensor._mirror.host is not None and not current_device().is_emulated


def describe(tensor: Held) -> dict[str, Any]:
    assert tensor._mirror
    with current_device():
        tensor._mirror.share()
    array = tensor._array
    return {
        "shape": array.shape,
        "strides": None if array.flags.c_contiguous else array.strides,
        "typestr": array.dtype.str,
        "data": (address_of(array) + tensor._mirror.shift if array.size else 0, not array.flags.writeable),
        "stream": current_device().stream,
        "version": 3,
    }


def as_dlpack(tensor: Held, options: dict[str, Any]) -> Any:
    from cuda.core.utils import StridedMemoryView

    with current_device():
        view = StridedMemoryView.from_cuda_array_interface(tensor, -1)
        current_device().synchronize()  # then the data is ready for any stream that the consumer names
        return view.__dlpack__(**{**options, "stream": None})


def is_on_gpu(source: Any) -> bool:
    if hasattr(source, "__dlpack_device__"):
        return bool(source.__dlpack_device__()[0] == GPU[0])
    return hasattr(source, "__cuda_array_interface__")


def borrow(source: Any) -> Result:
    if _settings.device_target != "GPU" or current_device().is_emulated:
        raise ValueError('memory on a GPU can be shared only with device_target="GPU", on a real GPU')
    from cuda.core.utils import StridedMemoryView

    with current_device():
        view = StridedMemoryView.from_any_interface(source, current_device().stream)
        if view.device_id != GPU[1]:
            raise ValueError(f"this memory is on GPU {view.device_id}, and sporec uses GPU {GPU[1]}")
        dtype, shape = as_dtype(view.dtype).numpy, tuple(view.shape)
        dense = np.empty(shape, dtype)
        strides = dense.strides if view.strides is None else tuple(step * dtype.itemsize for step in view.strides)
        reaches = [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)] if dense.size else []
        before = -sum(reach for reach in reaches if reach < 0)
        span = np.empty(sum(map(abs, reaches)) + dtype.itemsize * (dense.size > 0), np.uint8)
        array = np.ndarray(shape, dtype, span, before, strides) if dense.size else dense
        array.flags.writeable = not view.readonly
        return array, Mirror(span, False, _Foreign(view.ptr - before, view))
