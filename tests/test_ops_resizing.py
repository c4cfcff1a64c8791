"""Resizing, against SciPy's and NumPy's interpolation."""

import numpy as np
import pytest
from scipy import ndimage
from support import sample
from table import case, table_test

import sporec as ms
from sporec import ops
from sporec.ops.operations import _grad_ops

LINE, IMAGE, VOLUME = sample((2, 3, 7)), sample((2, 3, 5, 6)), sample((1, 2, 3, 4, 2))


def zoomed(size, order=1, corners=False):
    def reference(x):
        factors = np.divide((*x.shape[:2], *size), x.shape)
        return ndimage.zoom(x, factors, order=order, mode="nearest", grid_mode=not corners)

    return reference


def from_the_left(x, length):
    return np.apply_along_axis(
        lambda row: np.interp(np.arange(length) * len(row) / length, range(len(row)), row), -1, x
    )


def doubled_by_cubics(x):
    """Along the last axis. A new pixel lies a quarter from an old one, where the kernel has these weights."""
    weights, padded = np.array([-9, 67, 225, -27]) / 256, np.pad(x, [(0, 0)] * 3 + [(2, 2)], "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, 4, -1)
    return np.stack([windows[..., :-1, :] @ weights, windows[..., 1:, :] @ weights[::-1]], -1).reshape(*x.shape[:3], -1)


def interpolated(*args, **named):
    return lambda x: ops.interpolate(x, *args, **named)


test_table = table_test(
    [
        case("linear", interpolated(10, mode="linear"), zoomed([10]), LINE),
        case("bilinear", interpolated((8, 4), mode="bilinear"), zoomed((8, 4)), IMAGE),
        case("corners", interpolated((8, 4), None, "bilinear", True), zoomed((8, 4), corners=True), IMAGE),
        case("trilinear", interpolated(None, 2.0, "trilinear"), zoomed((6, 8, 4)), VOLUME),
        case("nearest", interpolated(scale_factor=2.0), lambda x: x.repeat(2, 2).repeat(2, 3), IMAGE),
        case("nearest-exact", interpolated(9, mode="nearest-exact"), zoomed([9], 0), LINE),
        case("area", interpolated((5, 2), mode="area"), lambda x: x.reshape(2, 3, 5, 2, 3).mean(4), IMAGE),
        case("bicubic", interpolated((5, 12), mode="bicubic"), lambda x: doubled_by_cubics(x).astype("f4"), IMAGE),
        case("version 1", interpolated(None, None, (10,), "half_pixel"), zoomed([10]), LINE),
        case("ResizeBilinear", ops.ResizeBilinear((5, 9)), lambda x: from_the_left(x, 9).astype("f4"), IMAGE),
        case("ResizeNearestNeighbor", ops.ResizeNearestNeighbor((5, 3)), lambda x: x[..., ::2], IMAGE),
        case("ResizeLinear1D", lambda x: ops.ResizeLinear1D()(x, (4,)), zoomed([4], corners=True), LINE),
        case("UpsampleNearest3D", ops.UpsampleNearest3D([3, 4, 4]), lambda x: x.repeat(2, 4), VOLUME),
        case("UpsampleTrilinear3D", ops.UpsampleTrilinear3D([4, 5, 3]), zoomed((4, 5, 3)), VOLUME),
        case(
            "ResizeNearestNeighborGrad",
            lambda dy: _grad_ops.ResizeNearestNeighborGrad()(dy, (5, 2)),
            lambda dy: dy.reshape(2, 3, 5, 2, 3).sum(4),
            IMAGE,
        ),
        case(
            "ResizeBilinearGrad",
            _grad_ops.ResizeBilinearGrad(),
            lambda dy, x: (dy @ from_the_left(np.eye(4), 6).T).astype("f4"),
            IMAGE,
            IMAGE[..., :4],
        ),
    ]
)


@pytest.mark.parametrize(
    ("error", "named"),
    [
        (ValueError, {}),
        (ValueError, {"size": 0}),
        (ValueError, {"size": 4, "mode": "linear"}),
        (ValueError, {"size": 4, "align_corners": True}),
        (TypeError, {"scale_factor": 2}),
    ],
)
def test_wrong_arguments(error, named):
    with pytest.raises(error):
        ops.interpolate(ms.Tensor(IMAGE), **named)
