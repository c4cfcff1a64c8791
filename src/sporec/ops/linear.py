"""Matrix products. float16 is multiplied in float32 and rounded once."""

from __future__ import annotations

from sporec.errors import ShapeError
from sporec.ops.arithmetic import python_operator
from sporec.ops.operands import as_tensor, dims, promoted
from sporec.ops.registry import operator, primitive
from sporec.ops.shaping import reshape, swapaxes
from sporec.primitives import arrays
from sporec.tensors.tensor import Tensor, apply
from sporec.tensors.trace import require
from sporec.typeinfer import dtypes, sizes


@operator()
def matmul(input: Tensor, other: Tensor) -> Tensor:
    """The matrix product over the last two axes, by NumPy's rules for vectors and batches."""
    a, b = promoted(input, other)
    complaint = "matmul needs equal inner sizes, got {} and {}", a._type, b._type
    require().at_least(min(a.ndim, b.ndim), 1, *complaint)
    require().equal(dims(a)[-1], dims(b)[-min(2, b.ndim)], *complaint)
    rows, columns, dtype = dims(a)[-2:-1], dims(b)[-1:] * (b.ndim > 1), a.dtype
    if dtype in dtypes.HALVES:
        a, b = as_tensor(a, dtypes.float32), as_tensor(b, dtypes.float32)
    right = b if columns else reshape(b, (*dims(b), 1))
    if right.ndim == 2:  # one tall product is faster than a batch of them
        product = apply(arrays.matmul, reshape(a, (sizes.product(dims(a)[:-1]), dims(a)[-1])), right)
        return as_tensor(reshape(product, dims(a)[:-1] + columns), dtype)
    product = apply(arrays.matmul, a if rows else reshape(a, (1, *dims(a))), right)
    return as_tensor(reshape(product, dims(product)[:-2] + rows + columns), dtype)


python_operator("matmul", matmul)  # type: ignore[arg-type]


@primitive("BatchMatMul")
def _batch_matmul(x: Tensor, y: Tensor, *, transpose_a: bool = False, transpose_b: bool = False) -> Tensor:
    """The matrix product over the last two axes, of which either pair may be exchanged first."""
    if min(x.ndim, y.ndim) < 2:
        raise ShapeError(f"a product of matrices needs two dimensions or more, got {x._type} and {y._type}")
    return matmul(swapaxes(x, -1, -2) if transpose_a else x, swapaxes(y, -1, -2) if transpose_b else y)


@primitive("MatMul")
def _matmul(a: Tensor, b: Tensor, *, transpose_a: bool = False, transpose_b: bool = False) -> Tensor:
    """The product of two matrices, of which either may be transposed first."""
    if (a.ndim, b.ndim) != (2, 2):
        raise ShapeError(f"MatMul needs two matrices, got {a._type} and {b._type}")
    return _batch_matmul(a, b, transpose_a=transpose_a, transpose_b=transpose_b)


@operator()
def bmm(input_x: Tensor, mat2: Tensor) -> Tensor:
    """The matrix product over the last two axes."""
    return _batch_matmul(input_x, mat2)


@operator()
def mm(input: Tensor, mat2: Tensor) -> Tensor:
    """The product of two matrices."""
    return _matmul(input, mat2)


@operator("Dense", as_method=False)
def dense(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """input @ weight.T + bias."""
    if weight.ndim not in (1, 2):
        raise ShapeError(f"the weight must have one or two dimensions, got {weight._type}")
    product = matmul(input, weight.T)
    return product if bias is None else product + bias


@operator("BiasAdd", as_method=False)
def bias_add(input_x: Tensor, bias: Tensor) -> Tensor:
    """The input plus one value for each channel, which is axis 1."""
    complaint = "a bias needs one value for each channel of {}, got {}", input_x._type, bias._type
    require().zero(int(input_x.ndim < 2 or bias.ndim != 1), *complaint)
    require().equal(dims(input_x)[1], dims(bias)[0], *complaint)
    return input_x + reshape(bias, dims(bias) + (1,) * (input_x.ndim - 2))
