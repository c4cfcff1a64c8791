"""Mathematical functions, as cells."""

from __future__ import annotations

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.shaping import swapaxes
from sporec._ops.math.gamma import digamma, igamma, lgamma
from sporec._ops.math.reductions import logsumexp, mean
from sporec._ops.operands import Axes, as_tensor, widened
from sporec._ops.registry import CLASSES
from sporec.nn.cell import Cell


class Moments(Cell):
    """The mean and the biased variance over `axis`, or by default over all axes."""

    def __init__(self, axis: Axes = None, keep_dims: bool | None = None) -> None:
        super().__init__()
        self.axis, self.keep_dims = axis, keep_dims is not None and check_bool("keep_dims", keep_dims)

    def construct(self, x: Tensor) -> tuple[Tensor, ...]:
        wide, dtype = widened(x)
        squares = (wide - mean(wide, self.axis, True)) ** 2
        return tuple(as_tensor(mean(values, self.axis, self.keep_dims), dtype) for values in (wide, squares))


class ReduceLogSumExp(Cell):
    """log(sum(exp(x))) over `axis`, without overflow."""

    def __init__(self, axis: Axes, keep_dims: bool = False) -> None:
        super().__init__()
        self.axis, self.keep_dims = axis, check_bool("keep_dims", keep_dims)

    def construct(self, x: Tensor) -> Tensor:
        return logsumexp(x, self.axis, self.keep_dims)


class MatMul(Cell):
    """`x1 @ x2`, either of them transposed first. A vector is its own transpose."""

    def __init__(self, transpose_x1: bool = False, transpose_x2: bool = False) -> None:
        super().__init__()
        self.transpose_x1, self.transpose_x2 = (
            check_bool("transpose_x1", transpose_x1),
            check_bool("transpose_x2", transpose_x2),
        )

    def construct(self, x1: Tensor, x2: Tensor) -> Tensor:
        pairs = (x1, self.transpose_x1), (x2, self.transpose_x2)
        left, right = (swapaxes(x, -1, -2) if is_turned and x.ndim > 1 else x for x, is_turned in pairs)
        return left @ right


class MatDet(Cell):
    """The determinant of each matrix."""

    def construct(self, a: Tensor) -> Tensor:
        return CLASSES["MatrixDeterminant"]()(a)  # type: ignore[no-any-return]


class MatInverse(Cell):
    """The inverse of each matrix."""

    def construct(self, a: Tensor) -> Tensor:
        return CLASSES["MatrixInverse"]()(a)  # type: ignore[no-any-return]


class LGamma(Cell):
    """The logarithm of the size of the gamma function."""

    def construct(self, x: Tensor) -> Tensor:
        return lgamma(x)


class DiGamma(Cell):
    """The derivative of `LGamma`."""

    def construct(self, x: Tensor) -> Tensor:
        return digamma(x)


class IGamma(Cell):
    """The regularised lower incomplete gamma function."""

    def construct(self, a: Tensor, x: Tensor) -> Tensor:
        return igamma(a, x)


class LBeta(Cell):
    """The logarithm of the beta function."""

    def construct(self, x: Tensor, y: Tensor) -> Tensor:
        a, b = x.double(), y.double()  # for large arguments, the three terms nearly cancel
        return as_tensor(lgamma(a) + lgamma(b) - lgamma(a + b), widened(x)[1])
