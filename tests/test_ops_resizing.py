"""Resizing, against SciPy's and NumPy's interpolation."""

import numpy as np
import pytest
from scipy import ndimage, stats
from slopes import slopes
from support import sample
from table import case, table_test

import sporec as ms
from sporec import nn, ops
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


def doubled_by_splines(x):
    """The same with Catmull and Rom's weights, of which those beyond the edges are left out."""
    weights = np.array([-3, 29, 111, -9]) / 128

    def spread(values):
        padded = np.pad(values, [(0, 0)] * 3 + [(2, 2)])
        windows = np.lib.stride_tricks.sliding_window_view(padded, 4, -1)
        return np.stack([windows[..., :-1, :] @ weights, windows[..., 1:, :] @ weights[::-1]], -1)

    return (spread(x) / spread(np.ones_like(x))).reshape(*x.shape[:3], -1)


def area_means(x):
    return x.repeat(2, 1).repeat(3, 2).reshape(2, 2, 3, 3, 5, 6).mean((2, 4))


DOUBLING = ms.Tensor([2.0, 2.0]), ms.Tensor([1.0, 0.0])


def doubled_and_moved(operator, x):
    return operator(x, (6, 10), *DOUBLING)


def moved_down(x):
    doubled = ndimage.zoom(x, (1, 2, 2, 1), order=1, mode="nearest", grid_mode=True)
    return np.pad(doubled[:, :-1], [(0, 0), (1, 0), (0, 0), (0, 0)])


def halved(kernel):
    return lambda x: ops.ScaleAndTranslate(kernel)(x, (1, 2), ms.Tensor([0.5, 0.5]), ms.Tensor([0.0, 0.0]))


def halved_by(kernel):
    def weights(old, new):
        matrix = kernel(abs((np.arange(old) + 0.5) / 2 - (np.arange(new)[:, None] + 0.5)))
        return matrix / matrix.sum(1, keepdims=True)

    return lambda x: np.einsum("ih,jw,nhwc->nijc", weights(3, 1), weights(5, 2), x).astype("f4")


def adjoint(name, function, forward, dy, x):
    return case(name, function, lambda dy, x: slopes(forward, dy, [x])[0], dy, x)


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
        case("bicubic", interpolated((5, 12), mode="bicubic"), lambda x: doubled_by_splines(x).astype("f4"), IMAGE),
        case(
            "interpolate_ext",
            lambda x: ops.interpolate_ext(x, (5, 12), mode="bicubic"),
            lambda x: doubled_by_cubics(x).astype("f4"),
            IMAGE,
        ),
        case(
            "ResizeBicubic",
            lambda x: ops.ResizeBicubic(False, True)(x, (5, 12)),
            lambda x: doubled_by_splines(x).astype("f4"),
            IMAGE,
        ),
        case("ResizeBilinearV2", lambda x: ops.ResizeBilinearV2(True)(x, (8, 4)), zoomed((8, 4), corners=True), IMAGE),
        case(
            "ResizeNearestNeighborV2",
            lambda x: ops.ResizeNearestNeighborV2(False, True)(x, (7, 5)),
            zoomed((7, 5), 0),
            IMAGE,
        ),
        case("nn.Upsample", nn.Upsample((8, 4), mode="bilinear"), zoomed((8, 4)), IMAGE),
        case("nn.ResizeBilinear", lambda x: nn.ResizeBilinear(True)(x, scale_factor=2), zoomed((10, 12)), IMAGE),
        case("ResizeArea", lambda x: ops.ResizeArea()(x, (2, 3)), area_means, IMAGE),
        case("ScaleAndTranslate", lambda x: doubled_and_moved(ops.ScaleAndTranslate("triangle"), x), moved_down, IMAGE),
        case("lanczos", halved("lanczos3"), halved_by(lambda d: np.sinc(d) * np.sinc(d / 3) * (d < 3)), IMAGE),
        case("gaussian", halved("gaussian"), halved_by(lambda d: stats.norm.pdf(d, 0, 0.5) * (d < 1.5)), IMAGE),
        adjoint("ResizeLinear1DGrad", _grad_ops.ResizeLinear1DGrad(), zoomed([7], corners=True), LINE, LINE[..., :4]),
        adjoint(
            "ResizeBicubicGrad", _grad_ops.ResizeBicubicGrad(False, True), doubled_by_splines, IMAGE, IMAGE[..., :3]
        ),
        adjoint(
            "ResizeNearestNeighborV2Grad",
            lambda dy, x: _grad_ops.ResizeNearestNeighborV2Grad()(dy, x.shape[2:]),
            lambda x: x.repeat(2, 3),
            IMAGE,
            IMAGE[..., :3],
        ),
        adjoint(
            "UpsampleNearest3DGrad",
            lambda dy, x: _grad_ops.UpsampleNearest3DGrad()(dy, x.shape, (3, 4, 2)),
            lambda x: x.repeat(2, 3),
            VOLUME,
            VOLUME[:, :, :, :2],
        ),
        adjoint(
            "UpsampleTrilinear3DGrad",
            lambda dy, x: _grad_ops.UpsampleTrilinear3DGrad()(dy, x.shape, (3, 4, 2)),
            zoomed((3, 4, 2)),
            VOLUME,
            VOLUME[:, :, :2],
        ),
        adjoint(
            "ScaleAndTranslateGrad",
            lambda dy, x: _grad_ops.ScaleAndTranslateGrad("triangle")(dy, x, *DOUBLING),
            moved_down,
            sample((2, 6, 10, 6)),
            IMAGE,
        ),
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
