"""How vectors are spelled for NVVM, which takes fewer instructions than LLVM does. The emulator uses LLVM's own."""

from __future__ import annotations

from functools import reduce
from typing import Any

from llvmlite import ir

from sporec.codegen.intrinsics.lanes import DIALECTS, Lanes, element_type
from sporec.runtime.cuda.target import TRIPLE, gpu_target
from sporec.runtime.extending import NUMBA_TARGETS, target_of
from sporec.typeinfer import dtypes
from sporec.typeinfer.dtypes import DType


def is_emulated(context: Any) -> bool:
    return target_of(context).triple != TRIPLE


class NvvmLanes(Lanes):
    has_fast_libm = True  # libdevice

    def llvm(self, name: str, *others: Lanes | float) -> Lanes:
        """NVVM knows few of LLVM's intrinsics."""
        return self.libm(name.replace("fmuladd", "fma"), *map(self.like, others))

    def libm(self, name: str, *others: Lanes) -> Lanes:
        return super().libm(f"__nv_{name}", *others)

    def _instruction(self, ptx: str, constraints: str, dtype: DType) -> Lanes:
        kind = ir.FunctionType(element_type(dtype), [self.value.type.element])
        return self.mapped(lambda x: self.builder.asm(kind, ptx, constraints, [x], False), dtype)

    def to_half_bits(self) -> Lanes:
        return self._instruction("cvt.rn.f16.f32 $0, $1;", "=h,f", dtypes.uint16)

    def from_half_bits(self) -> Lanes:
        return self._instruction("cvt.f32.f16 $0, $1;", "=f,h", dtypes.float32)

    def any(self) -> Any:
        return reduce(self.builder.or_, map(self.lane, range(self.count)))

    def __mul__(self, other: Lanes | float) -> Lanes:
        if not self.dtype.is_float:
            return super().__mul__(other)
        # A plain product would be fused with the sum after it.
        return self.called("__nv_fmul_rn" if self.dtype is dtypes.float32 else "__nv_dmul_rn", self.like(other))

    __rmul__ = __mul__

    def __mod__(self, other: Lanes | float) -> Lanes:
        # Here `frem` goes through a rounded quotient.
        return self.libm("fmod", self.like(other)) if self.dtype.is_float else super().__mod__(other)

    def __neg__(self) -> Lanes:
        # NVVM has no `fneg`.
        return self.like(-0.0) - self if self.dtype.is_float else super().__neg__()


# Every CUDA kernel imports this module before Numba compiles it.
DIALECTS[TRIPLE] = NvvmLanes
NUMBA_TARGETS["numba.cuda"] = gpu_target("")
