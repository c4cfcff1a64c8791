"""Windows, as plain loops over NumPy arrays, for the tables of pools and convolutions."""

import itertools
import math

import numpy as np


def boxes(plane, size, stride, pads=None, gap=1):
    """For each window, the places that it covers inside the plane, with the tap that meets each."""
    rank = len(plane)
    size, stride, gap = (np.broadcast_to(value, rank) for value in (size, stride, gap))
    before, after = np.transpose(pads or [(0, 0)] * rank)
    for at in np.ndindex(*((plane + before + after - (size - 1) * gap - 1) // stride + 1)):
        taps = ((tap, at * stride + tap * gap - before) for tap in np.ndindex(*size))
        yield at, [(tap, tuple(place)) for tap, place in taps if (place >= 0).all() and (place < plane).all()]


def gathered(found):
    """The values at each place, as one array with the places last."""
    shape = np.add(max(found), 1)
    return np.stack(list(found.values()), -1).reshape(*np.shape(found[max(found)]), *shape)


def pooled(x, combine, *how):
    found = {at: np.stack([x[(..., *place)] for _, place in box], -1) for at, box in boxes(x.shape[2:], *how)}
    return gathered({at: combine(values, -1) for at, values in found.items()})


def largest(x, regions):
    """The largest value in each list of places, and its first flat index."""
    best, indices = {}, {}
    for at, places in regions:
        flat = np.ravel_multi_index(np.transpose(places), x.shape[2:])
        values = x.reshape(*x.shape[:2], -1)[..., flat]
        best[at], indices[at] = values.max(-1), flat[values.argmax(-1)]
    return gathered(best), gathered(indices)


def max_pooled(x, *how):
    return largest(x, ((at, [place for _, place in box]) for at, box in boxes(x.shape[2:], *how)))


def adaptive_regions(plane, counts):
    for at in np.ndindex(counts):
        spans = (range(i * n // k, math.ceil((i + 1) * n / k)) for i, n, k in zip(at, plane, counts, strict=True))
        yield at, list(itertools.product(*spans))


def adaptive_mean(x, counts):
    regions = adaptive_regions(x.shape[2:], counts)
    return gathered({at: np.mean([x[(..., *place)] for place in places], 0) for at, places in regions})


def placed(values, indices, shape):
    """Zeros of a shape, plus each value at its flat index behind the first two axes."""
    result = np.zeros((*shape[:2], math.prod(shape[2:])), values.dtype)
    for at in np.ndindex(values.shape):
        result[(*at[:2], indices[at])] += values[at]
    return result.reshape(shape)


def taken(x, indices):
    return np.take_along_axis(x.reshape(*x.shape[:2], -1), indices.reshape(*x.shape[:2], -1), 2).reshape(indices.shape)


def convolved(x, weight, stride=1, pads=None, gap=1):
    found = boxes(x.shape[2:], weight.shape[2:], stride, pads, gap)
    return gathered({at: sum(x[(..., *place)] @ weight[(..., *tap)].T for tap, place in box) for at, box in found})


def spread(dy, weight, plane, stride=1, pads=None, gap=1):
    """The adjoint of `convolved`."""
    result = np.zeros((len(dy), weight.shape[1], *plane), dy.dtype)
    for at, box in boxes(plane, weight.shape[2:], stride, pads, gap):
        for tap, place in box:
            result[(..., *place)] += dy[(..., *at)] @ weight[(..., *tap)]
    return result


def slope(function, x, dy, step=1e-4):
    """The gradient of sum(function(x) * dy), from central differences in float64."""
    wide, result = x.astype(np.float64), np.zeros(x.shape)
    for at in np.ndindex(x.shape):
        nudge = np.zeros(x.shape)
        nudge[at] = step
        result[at] = np.sum((function(wide + nudge) - function(wide - nudge)) * dy) / (2 * step)
    return result.astype(x.dtype)
