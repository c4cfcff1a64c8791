"""Warps, regions, patches, colours and the image layers, against SciPy and plain loops."""

import colorsys
import math
from functools import partial

import numpy as np
import pytest
from scipy import ndimage, signal
from slopes import slopes
from support import sample
from table import case, table_test

import sporec as ms
from sporec import nn, ops

IMAGE, VOLUME, SMALL = sample((2, 4, 5, 6)), sample((1, 2, 3, 4, 3)), sample((2, 1, 3, 4))
GRID, PIXELS = sample((2, 3, 2, 2)), (1 / (1 + np.exp(sample((2, 3, 4, 3))))).astype("f4")
ROIS = np.array([[0, 0.7, 1.3, 9.2, 8.1], [1, -3.3, -0.9, 5.1, 20.3], [1, 4.1, 4.2, 4.6, 4.5]], "f4")
CROPS, OWNERS = np.array([[0.11, 0.23, 0.83, 0.91], [0.93, 0.13, -0.21, 1.23]], "f4"), np.array([1, 0], "i4")
KERNEL = {"strides": (1, 1, 2, 1), "pads": (1, 0, 0, 1), "dilations": (1, 1, 1, 2)}


def read(planes, at, mode="nearest", order=1):
    return np.stack([ndimage.map_coordinates(plane, at, order=order, mode=mode) for plane in planes])


def at_grid(x, grid, mode="grid-constant", order=1, corners=False):
    size = np.array(x.shape[2:])
    at = (grid[..., ::-1] + 1.0) / 2 * (size - 1) if corners else (grid[..., ::-1] + 1.0) / 2 * size - 0.5
    return np.stack([read(own, np.moveaxis(places, -1, 0), mode, order) for own, places in zip(x, at, strict=True)])


def mapped(theta, size=(3, 4), corners=False):
    axes = [np.linspace(-1, 1, n) * (1 if corners else 1 - 1 / n) for n in size]
    points = np.stack([*np.meshgrid(*axes, indexing="ij")[::-1], np.ones(size)], -1)
    return np.stack([points @ matrix.T for matrix in theta]).astype(theta.dtype)


def cropped(images, boxes, order=1, outside=0.0):
    crops, last = [], np.array(images.shape[1:3])[:, None, None] - 1
    for owner, box in zip(OWNERS, boxes, strict=True):
        at = np.stack(np.meshgrid(np.linspace(*box[::2], 3), np.linspace(*box[1::2], 4), indexing="ij"))
        inside = ((at >= 0) & (at <= 1)).all(0)
        crops.append(np.where(inside, read(images[owner].transpose(2, 0, 1), at * last, order=order), outside))
    return np.stack(crops).transpose(0, 2, 3, 1)


def cropping(*how):
    return lambda x, boxes: ops.CropAndResize(*how)(x, boxes, ms.Tensor(OWNERS), (3, 4))


def aligned(x, samples=2, end=1):
    result = np.zeros((len(ROIS), x.shape[1], 2, 3), x.dtype)
    for number, row, column in np.ndindex(len(ROIS), 2, 3):
        owner, x1, y1, x2, y2 = ROIS[number].astype(float)
        axes = []
        for first, last, at, bins in (y1, y2, row, 2), (x1, x2, column, 3):
            width = ((last + 1 - first) / 2 if end else max((last - first) / 2, 1)) / bins
            count = samples or max(int(width), 1)
            axes.append(first / 2 + width * (at + (np.arange(count) + 0.5) / count))
        down, across = np.meshgrid(*axes, indexing="ij")
        inside = (down >= -1) & (down <= x.shape[2]) & (across >= -1) & (across <= x.shape[3])
        result[number, :, row, column] = (read(x[int(owner)], [down, across]) * inside).mean((1, 2))
    return result


LISTS = np.stack([ROIS[:2].T, ROIS[1:].T])


def by_position(x):
    result = np.zeros((4, 1, 2, 2), x.dtype)
    for number, row, column in np.ndindex(4, 2, 2):
        owner, *corners = LISTS[number // 2, :, number % 2]
        x1, y1, x2, y2 = (round(edge / 2) for edge in corners)
        cut = []
        for first, last, at in (y1, y2, row), (x1, x2, column):
            width = max(last - first, 0.1) / 2
            cut.append(slice(max(math.floor(first + at * width), 0), max(math.ceil(first + (at + 1) * width), 0)))
        cell = x[int(owner), 2 * row + column][tuple(cut)]
        result[number, 0, row, column] = cell.mean() if cell.size else 0
    return result


def deformed(x, offsets, groups=1):
    """For a kernel of 2 by 2 with the settings in KERNEL."""
    batch, _, rows, columns = offsets.shape
    moves = offsets.reshape(batch, 3, groups, 2, 2, rows, columns)
    result, each = np.zeros((batch, x.shape[1], rows * 2, columns * 2), x.dtype), x.shape[1] // groups
    down, across = np.indices((rows, columns))
    for n, group, i, j in np.ndindex(batch, groups, 2, 2):
        (dx, dy, weight), own = moves[n, :, group, i, j], slice(group * each, (group + 1) * each)
        result[n, own, i::2, j::2] = (
            read(x[n, own], [down * 2 + i - 1 + dy, across + j * 2 + dx], "grid-constant") * weight
        )
    return result


def deformed_convolution(x, weight, offsets):
    return np.einsum("ncrisj,ocij->nors", deformed(x, offsets, 2).reshape(2, 4, 3, 2, 5, 2), weight)


def taps(x, fill=0):
    """As [batch, channel, tap, row, column]: 2 by 3 taps, 2 rows apart, at every second column, with 1 all round."""
    x = np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=fill)
    rows, columns = x.shape[2] - 2, x.shape[3] - 2
    return np.stack([x[:, :, 2 * i : 2 * i + rows, j : j + columns : 2] for i, j in np.ndindex(2, 3)], 2)


def folded(columns):
    return slopes(lambda x: taps(x).reshape(columns.shape), columns, [SMALL])[0]


def as_channels(x):
    return taps(x).swapaxes(1, 2).reshape(2, 24, 5, 3)


def dilated(x, heights):
    return (taps(x, -np.inf) + heights.reshape(-1, 6, 1, 1)).max(2)


def each_pixel(change):
    return lambda x: np.apply_along_axis(lambda pixel: change(*pixel), -1, x).astype("f4")


def adjusted(turn, scale):
    def change(*rgb):
        hue, saturation, value = colorsys.rgb_to_hsv(*rgb)
        return colorsys.hsv_to_rgb((hue + turn) % 1, min(saturation * scale, 1), value)

    return each_pixel(change)


def similarity(x, y):
    """For each channel the SSIM under a window of 3, and its factor of contrast and structure."""
    bell = signal.windows.gaussian(3, 1.5)
    window = np.outer(bell, bell) / bell.sum() ** 2
    x, y = (np.lib.stride_tricks.sliding_window_view(z.astype("f8"), (3, 3), (2, 3)) for z in (x, y))

    def average(z):
        return (z * window).sum((4, 5), keepdims=True)

    a, b = average(x), average(y)
    structure = (2 * average((x - a) * (y - b)) + 0.06**2) / (average((x - a) ** 2 + (y - b) ** 2) + 0.06**2)
    return ((2 * a * b + 0.02**2) / (a * a + b * b + 0.02**2) * structure).mean((2, 3, 4, 5)), structure.mean(
        (2, 3, 4, 5)
    )


def at_two_scales(x, y):
    halves = (z.reshape(2, 2, 4, 2, 4, 2).mean((3, 5)) for z in (x, y))
    return (similarity(x, y)[1] ** 0.3 * similarity(*halves)[0] ** 0.7).mean(1).astype("f4")


def gradient(name, function, forward, dy, *args, at=slice(None), **how):
    return case(name, function, lambda dy, *args: slopes(forward, dy, args)[at], dy, *args, **how)


ODD, CLEAN = IMAGE[..., :5], abs(sample((2, 2, 8, 8)))
NOISY, WINDOW = CLEAN + sample(CLEAN.shape, seed=1) / 4, ((2, 3), (2, 1), 1, (1, 2))
MORPHOLOGY = (1, 2), (2, 1)

test_table = table_test(
    [
        case("grid_sample", ops.grid_sample, at_grid, IMAGE, GRID),
        case("border", ops.GridSampler2D("bilinear", "border"), partial(at_grid, mode="nearest"), IMAGE, GRID),
        case("nearest", ops.GridSampler2D("nearest"), partial(at_grid, order=0), IMAGE, GRID),
        case(
            "reflection", ops.GridSampler2D("bilinear", "reflection"), partial(at_grid, mode="reflect"), IMAGE, GRID * 3
        ),
        case(
            "GridSampler3D",
            ops.GridSampler3D("bilinear", "reflection", True),
            partial(at_grid, mode="mirror", corners=True),
            VOLUME,
            sample((1, 2, 2, 2, 3)),
        ),
        gradient("GridSampler2DGrad", ops.GridSampler2DGrad(), at_grid, sample((2, 1, 3, 2)), SMALL, GRID),
        gradient(
            "GridSampler3DGrad",
            ops.GridSampler3DGrad(),
            at_grid,
            sample((1, 2, 1, 2, 1)),
            VOLUME,
            sample((1, 1, 2, 1, 3)) / 2,
        ),
        case("affine_grid", lambda theta: ops.affine_grid(theta, (2, 1, 3, 4)), mapped, sample((2, 2, 3))),
        case(
            "AffineGrid",
            lambda theta: ops.AffineGrid(True)(theta, (1, 1, 2, 3, 4)),
            partial(mapped, size=(2, 3, 4), corners=True),
            sample((1, 3, 4)),
        ),
        gradient(
            "AffineGridGrad",
            lambda dy, _: ops.AffineGridGrad()(dy, (2, 1, 3, 4)),
            mapped,
            sample((2, 3, 4, 2)),
            sample((2, 2, 3)),
            at=0,
        ),
        case("CropAndResize", cropping("bilinear", 0.5), partial(cropped, outside=0.5), IMAGE, CROPS),
        case("nearest crops", cropping("nearest"), partial(cropped, order=0), IMAGE, CROPS),
        case(
            "whole pixels",
            cropping("bilinear_v2"),
            lambda x, _: ndimage.zoom(x[::-1, 1:3, 1:4], (1, 1.5, 4 / 3, 1), order=1, mode="nearest", grid_mode=True),
            IMAGE,
            np.array([[0.3, 0.3, 0.7, 0.7]] * 2, "f4"),
        ),
        gradient(
            "CropAndResizeGradBoxes",
            lambda dy, x, boxes: ops.CropAndResizeGradBoxes()(dy, x, boxes, ms.Tensor(OWNERS)),
            cropped,
            PIXELS * 2 - 1,
            PIXELS,
            CROPS,
            at=1,
        ),
        gradient(
            "CropAndResizeGradImage",
            lambda dy, x, boxes: ops.CropAndResizeGradImage(x.dtype)(dy, boxes, ms.Tensor(OWNERS), x.shape),
            cropped,
            PIXELS * 2 - 1,
            PIXELS,
            CROPS,
            at=0,
        ),
        case(
            "ExtractGlimpse",
            lambda x: ops.ExtractGlimpse(False, False, False, "zero")(x, (2, 2), ms.Tensor([[2.0, 3.0], [0.0, 5.0]])),
            lambda x: np.stack([x[0, 1:3, 2:4], np.pad(x[1, :1, 4:], [(1, 0), (0, 1), (0, 0)])]),
            IMAGE,
        ),
        case("ROIAlign", lambda x: ops.ROIAlign(2, 3, 0.5)(x, ms.Tensor(ROIS)), aligned, IMAGE),
        case(
            "adaptive samples",
            lambda x: ops.ROIAlign(2, 3, 0.5, 0, 0)(x, ms.Tensor(ROIS)),
            partial(aligned, samples=0, end=0),
            IMAGE,
        ),
        case(
            "no regions",
            ops.ROIAlign(2, 3, 0.5, 0),
            lambda *_: np.zeros((0, 4, 2, 3), "f4"),
            IMAGE,
            ROIS[:0],
            smooth=False,
        ),
        gradient(
            "ROIAlignGrad",
            lambda dy, x: ops.ROIAlignGrad(2, 3, 0.5)(dy, ms.Tensor(ROIS), x.shape),
            aligned,
            sample((3, 1, 2, 3)),
            SMALL,
            at=0,
        ),
        gradient(
            "ROIAlignGrad 1",
            lambda dy, _: ops.ROIAlignGrad(SMALL.shape, 2, 3, 0.5)(dy, ms.Tensor(ROIS)),
            aligned,
            sample((3, 1, 2, 3)),
            SMALL,
            at=0,
        ),
        case("PSROIPooling", lambda x: ops.PSROIPooling(0.5, 2, 1)(x, ms.Tensor(LISTS)), by_position, IMAGE),
        gradient(
            "PSROIPoolingGrad",
            lambda dy, _: ops.PSROIPoolingGrad((3, 4), 0.5, 2, 1)(dy, ms.Tensor(LISTS)),
            by_position,
            sample((4, 1, 2, 2)),
            IMAGE[..., :3, :4],
            at=0,
        ),
        case(
            "DeformableOffsets", ops.DeformableOffsets(ksize=(2, 2), **KERNEL), deformed, IMAGE, sample((2, 12, 3, 5))
        ),
        case(
            "deformable_conv2d",
            lambda *args: ops.deformable_conv2d(
                *args, (2, 2), KERNEL["strides"], KERNEL["pads"], None, KERNEL["dilations"], 1, 2
            ),
            deformed_convolution,
            IMAGE,
            sample((3, 4, 2, 2)),
            sample((2, 24, 3, 5)),
        ),
        gradient(
            "DeformableOffsetsGrad",
            ops.DeformableOffsetsGrad(kernel_size=(2, 2), **KERNEL),
            deformed,
            sample((1, 1, 4, 6)),
            SMALL[:1],
            sample((1, 12, 2, 3)),
        ),
        case("unfold", lambda x: ops.unfold(x, *WINDOW), lambda x: taps(x).reshape(2, 24, 15), IMAGE),
        case("Im2Col", ops.Im2Col((2, 3), (1, 2), (2, 1), 1), lambda x: taps(x).reshape(2, 4, 6, 15), IMAGE),
        case("fold", lambda x: ops.fold(x, (3, 4), *WINDOW), folded, sample((2, 6, 6))),
        case("Col2Im", lambda x: ops.Col2Im(*WINDOW)(x, (3, 4)), folded, sample((2, 1, 6, 6))),
        case(
            "ExtractImagePatches",
            ops.ExtractImagePatches((1, 1, 2, 3), (1, 1, 1, 2), (1, 1, 2, 1), "same"),
            as_channels,
            ODD,
        ),
        case("nn.Unfold", nn.Unfold((1, 2, 3, 1), (1, 1, 2, 1), (1, 2, 1, 1), "same"), as_channels, ODD),
        case(
            "ExtractVolumePatches",
            ops.ExtractVolumePatches((2, 1, 1), 1, "VALID"),
            lambda x: np.concatenate([x[:, :, :-1], x[:, :, 1:]], 1),
            VOLUME,
        ),
        case("Dilation2D", ops.Dilation2D(*MORPHOLOGY), dilated, ODD, sample((4, 2, 3)), symbolic=False),
        *(
            gradient(
                name,
                lambda dy, *args, name=name: getattr(ops, name)(*MORPHOLOGY)(*args, dy),
                dilated,
                sample((2, 1, 3, 2)),
                SMALL[..., :3],
                sample((1, 2, 3)),
                at=at,
                symbolic=False,
            )
            for at, name in enumerate(["Dilation2DBackpropInput", "Dilation2DBackpropFilter"])
        ),
        case("RGBToHSV", ops.RGBToHSV(), each_pixel(colorsys.rgb_to_hsv), PIXELS),
        case(
            "greys",
            ops.RGBToHSV(),
            each_pixel(colorsys.rgb_to_hsv),
            np.array([[0, 0, 0], [1, 1, 1]], "f4"),
            smooth=False,
        ),
        case("HSVToRGB", ops.HSVToRGB(), each_pixel(colorsys.hsv_to_rgb), PIXELS),
        case("AdjustHue", lambda x: ops.AdjustHue()(x, -0.3), adjusted(-0.3, 1), PIXELS),
        case("AdjustSaturation", lambda x: ops.AdjustSaturation()(x, 1.7), adjusted(0, 1.7), PIXELS),
        case(
            "AdjustContrastv2",
            lambda x: ops.AdjustContrastv2()(x, 3.0),
            lambda x: 3 * x - 2 * x.mean((1, 2), keepdims=True),
            PIXELS,
        ),
        case("CentralCrop", nn.CentralCrop(0.3), lambda x: x[..., 1:4, 2:4], IMAGE, symbolic=False),
        case(
            "ImageGradients",
            nn.ImageGradients(),
            lambda x: tuple(np.diff(x, 1, axis, append=x.take([-1], axis)) for axis in (2, 3)),
            IMAGE,
        ),
        case("PSNR", nn.PSNR(2), lambda x, y: 10 * np.log10(4 / ((x - y) ** 2).mean((1, 2, 3))), CLEAN, NOISY),
        case("SSIM", nn.SSIM(2, 3), lambda x, y: similarity(x, y)[0].mean(1).astype("f4"), CLEAN, NOISY, smooth=False),
        case("MSSSIM", nn.MSSSIM(2, (0.3, 0.7), 3), at_two_scales, CLEAN, NOISY),
    ]
)


def test_places_far_outside_read_zeros():
    grid = ms.Tensor([[[[1e30, 0], [0, -np.inf]]]] * 2)
    assert not ops.grid_sample(ms.Tensor(IMAGE), grid).asnumpy().any()


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda x: ops.grid_sample(x, x)),
        (ValueError, lambda x: ops.grid_sample(x, ms.Tensor(GRID), "bicubic")),
        (TypeError, lambda x: ops.grid_sample(x.int(), ms.Tensor(GRID))),
        (IndexError, lambda x: ops.crop_and_resize(x, ms.Tensor(CROPS), ms.Tensor([0, 2]), (2, 2))),
        (ValueError, lambda x: ops.crop_and_resize(x, ms.Tensor(CROPS), ms.Tensor(OWNERS), (0, 2))),
        (IndexError, lambda x: ops.ROIAlign(2, 2, 1.0)(x[:1], ms.Tensor(ROIS))),
        (ValueError, lambda x: ops.PSROIPooling(1.0, 0, 1)),
        (ValueError, lambda x: ops.PSROIPooling(1.0, 3, 1)(x, ms.Tensor(LISTS))),
        (ValueError, lambda x: ops.fold(x, (4, 4), 2)),
        (ValueError, lambda x: ops.unfold(x, 7)),
        (ValueError, lambda x: ops.RGBToHSV()(x)),
        (TypeError, lambda x: nn.PSNR()(x, x.half())),
    ],
)
def test_wrong_arguments(error, call):
    with pytest.raises(error):
        call(ms.Tensor(IMAGE))
