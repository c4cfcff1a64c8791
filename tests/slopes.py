"""The reference for a `*Grad` operator: central differences of the forward operator's reference."""

import numpy as np


def slopes(forward, dy, args, step=1e-6):
    """For each argument, the gradient of `(forward(*args) * dy).sum()`."""
    wide = [x.astype("float64") for x in args]
    gradients = [np.zeros_like(x) for x in args]
    for x, gradient in zip(wide, gradients, strict=True):
        for at in np.ndindex(x.shape):
            middle, ends = x[at], []
            for sign in (1, -1):
                x[at] = middle + sign * step
                ends.append((forward(*wide) * dy).sum())
            x[at], gradient[at] = middle, (ends[0] - ends[1]) / (2 * step)
    return tuple(gradients)
