"""MindSpore's `*Grad` operators, which `ops` imports on first use. Most are the gradient of their forward operator."""

from sporec._core.autodiff.operators import (  # noqa: F401
    arrays,
    ctc,
    maths,
    neural,
    normalization,
    pooling,
    resizing,
    warping,
)
