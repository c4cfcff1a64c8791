"""A real GPU, through NVIDIA's bindings to its driver and to cuBLAS."""

from __future__ import annotations

import ctypes
import importlib.util
import weakref
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from cuda import pathfinder
from cuda.bindings import driver

from sporec.runtime.accelerator.device import Launcher
from sporec.runtime.cuda.cubins import cubins
from sporec.runtime.cuda.device import CudaDevice
from sporec.runtime.cuda.exchange import CudaExchange
from sporec.runtime.cuda.target import BLOCK_THREADS, gpu_target
from sporec.runtime.plan import KernelSource

_ONE_AND_ZERO: dict[str, Any] = {"s": (ctypes.c_float * 2)(1, 0), "d": (ctypes.c_double * 2)(1, 0)}


def _checked(result: tuple[Any, ...]) -> Any:
    """The bindings return a status, and then their value if they have one."""
    if result[0]:
        kind = MemoryError if result[0] == driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY else RuntimeError
        raise kind(f"the NVIDIA driver reported {result[0].name}")
    return result[-1]


def _has_cublas() -> bool:
    try:
        pathfinder.load_nvidia_dynamic_lib("cublas")
    except pathfinder.DynamicLibNotFoundError:
        return False
    return importlib.util.find_spec("nvmath") is not None


class Gpu(CudaDevice):
    def __init__(self) -> None:
        device, attribute = _checked(driver.cuDeviceGet(0)), driver.CUdevice_attribute
        major = _checked(driver.cuDeviceGetAttribute(attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device))
        minor = _checked(driver.cuDeviceGetAttribute(attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device))
        target = gpu_target(f"sm_{major}{minor}", _has_cublas())
        super().__init__(target, _checked(driver.cuDeviceTotalMem(device)) // 4)
        self._context = _checked(driver.cuDevicePrimaryCtxRetain(device))
        _checked(driver.cuCtxSetCurrent(self._context))
        self._stream = _checked(driver.cuStreamCreate(driver.CUstream_flags.CU_STREAM_NON_BLOCKING))
        self.stream = int(self._stream)
        self.exchange = CudaExchange(self)
        self._loaded: weakref.WeakValueDictionary[str, Launcher] = weakref.WeakValueDictionary()
        self._retired: list[Callable[[], Any]] = []  # a finaliser may run in any thread, or during a recording

    def __enter__(self) -> None:
        _checked(driver.cuCtxSetCurrent(self._context))  # each thread has a current context of its own
        super().__enter__()

    def _take(self, size: int) -> int:
        try:
            return int(_checked(driver.cuMemAlloc(size)))
        except MemoryError:
            return 0

    def _give_back(self, address: int) -> None:
        _checked(driver.cuMemFree(address))

    def upload(self, to: int, source: int, size: int) -> None:
        if size:  # pageable memory is staged before the call returns
            _checked(driver.cuMemcpyHtoDAsync(to, source, size, self._stream))

    def download(self, to: int, source: int, size: int) -> None:
        if size:
            _checked(driver.cuMemcpyDtoHAsync(to, source, size, self._stream))
            self.synchronize()

    def copy(self, to: int, source: int, size: int) -> None:
        if size:
            _checked(driver.cuMemcpyDtoDAsync(to, source, size, self._stream))

    def synchronize(self) -> None:
        _checked(driver.cuStreamSynchronize(self._stream))

    def _retire_with(self, owner: object, release: Callable[[], Any]) -> None:
        weakref.finalize(owner, self._retired.append, release)
        while self._retired:
            retired = self._retired.pop()
            self.synchronize()
            _checked(retired())

    def load(self, kernels: Sequence[KernelSource]) -> list[Launcher]:
        loaded = {kernel.key: launch for kernel in kernels if (launch := self._loaded.get(kernel.key))}
        missing = [kernel for kernel in kernels if not kernel.routine and kernel.key not in loaded]
        for kernel, (name, code) in zip(missing, cubins(missing, self.target.cpu), strict=True):
            loaded[kernel.key] = self._loaded[kernel.key] = self._launcher(name, code)
        return [self._gemm(kernel.routine) if kernel.routine else loaded[kernel.key] for kernel in kernels]

    def _launcher(self, name: str, code: bytes) -> Launcher:
        module = _checked(driver.cuModuleLoadData(code))
        function = _checked(driver.cuModuleGetFunction(module, name.encode()))
        pack, stream = self.parameters.pack, self._stream

        def launch(blocks: int, arguments: Sequence[int]) -> None:
            _checked(driver.cuLaunchKernel(function, blocks, 1, 1, BLOCK_THREADS, 1, 1, 0, stream, pack(arguments), 0))

        self._retire_with(launch, partial(driver.cuModuleUnload, module))
        return launch

    @cached_property
    def _cublas(self) -> tuple[Any, int]:
        from nvmath.bindings import cublas

        handle = cublas.create()
        cublas.set_stream(handle, self.stream)
        return cublas, handle

    def _gemm(self, routine: str) -> Launcher:
        (cublas, handle), factors = self._cublas, _ONE_AND_ZERO[routine[0]]
        function, one = getattr(cublas, routine), ctypes.addressof(factors)
        zero = one + ctypes.sizeof(factors) // 2
        return lambda _, words: function(handle, *words[:5], one, *words[5:11], zero, *words[11:])

    def record(self, work: Callable[[], object]) -> Callable[[], None]:
        _checked(driver.cuStreamBeginCapture(self._stream, driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED))
        try:
            work()
        finally:
            ended = driver.cuStreamEndCapture(self._stream)
        graph = _checked(ended)
        executable = _checked(driver.cuGraphInstantiate(graph, 0))
        _checked(driver.cuGraphDestroy(graph))

        def replay() -> None:
            _checked(driver.cuGraphLaunch(executable, self._stream))

        self._retire_with(replay, partial(driver.cuGraphExecDestroy, executable))
        return replay
