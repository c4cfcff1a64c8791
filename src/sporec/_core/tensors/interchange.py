"""Sharing an accelerator's memory with other libraries."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from sporec._core.targets import TARGET_FOLDERS
from sporec._core.tensors.offload import Held, Result
from sporec.context import _settings
from sporec.runtime.accelerator.device import Accelerator
from sporec.runtime.accelerator.exchange import Exchange, Foreign
from sporec.runtime.accelerator.mirror import Mirror
from sporec.runtime.memory import address_of
from sporec.runtime.platform import accelerator_named, platform_named

HOST = (1, 0)  # in DLPack's numbers


class _ForeignBlock(NamedTuple):
    address: int
    owner: object


def _exchange_of(tensor: Held) -> Exchange | None:
    """A tensor that has been used on an accelerator is offered to others there, if the device can do that."""
    mirror = tensor._mirror
    return mirror.device.exchange if mirror and mirror.host is not None else None


def dlpack_device(tensor: Held) -> tuple[int, int]:
    exchange = _exchange_of(tensor)
    return exchange.dlpack_device if exchange else HOST


def as_dlpack(tensor: Held, options: dict[str, Any]) -> object:
    """For a tensor whose `dlpack_device` is not the host."""
    exchange = _exchange_of(tensor)
    assert exchange and tensor._mirror
    with tensor._mirror.device:
        return exchange.as_dlpack(tensor, options)


def describe(tensor: Held, interface: str) -> dict[str, Any]:
    """The value of an attribute such as `__cuda_array_interface__`."""
    exchange, mirror = _exchange_of(tensor), tensor._mirror
    if not (mirror and exchange and exchange.interface == interface):
        raise AttributeError(f"only a tensor on a real device of that kind has {interface}")
    with mirror.device:
        mirror.share()
        return exchange.describe(tensor._array, address_of(tensor._array) + mirror.shift)


def borrow(source: object) -> Result | None:
    """Share another library's tensor. None if it lies on no accelerator."""
    name = next((name for name in TARGET_FOLDERS if platform_named(name).holds(source)), None)
    if name is None:
        return None
    device = accelerator_named(name) if name == _settings.device_target else None
    if not (device and device.exchange):
        raise ValueError(f'memory on a {name} can be shared only with device_target="{name}", on a real {name}')
    with device:
        return _mirrored(device, device.exchange.borrow(source))


def _mirrored(device: Accelerator, foreign: Foreign) -> Result:
    """Untouched host memory with the layout of a foreign tensor, and the mirror that ties the two."""
    shape, dtype = foreign.shape, foreign.dtype
    array = np.empty(shape, dtype)
    span = np.empty(0, np.uint8)
    before = 0  # the bytes ahead of the first element, which negative strides reach
    if array.size:
        strides = array.strides if foreign.steps is None else tuple(step * dtype.itemsize for step in foreign.steps)
        reaches = [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)]
        before = -sum(reach for reach in reaches if reach < 0)
        span = np.empty(sum(map(abs, reaches)) + dtype.itemsize, np.uint8)
        array = np.ndarray(shape, dtype, span, before, strides)
    array.flags.writeable = foreign.is_writable
    block = _ForeignBlock(foreign.address - before, foreign.owner)
    return array, Mirror(device, span, on_host=False, block=block)
