"""The image transforms of automatic augmentation."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import sporec as ms
from sporec.dataset import vision

X = np.random.default_rng(0).integers(20, 200, (10, 10, 3)).astype(np.uint8)
F = X.astype(float)
GREY = (F @ [0.299, 0.587, 0.114])[..., None]
SMOOTH = F.copy()
SMOOTH[1:-1, 1:-1] = ((9 * ndimage.uniform_filter(F, (3, 3, 1)) + 4 * F) / 13)[1:-1, 1:-1]
STRETCHED = (F - F.min((0, 1))) * 255 / np.ptp(F, (0, 1))
DARKEST = (F.min((0, 1)) == F).sum((0, 1))
EQUALIZED = ((F[:, :, None, None] >= F).sum((2, 3)) - DARKEST) * 255 / (100 - DARKEST)
SHIFTED = np.pad(X, [(2, 0), (1, 0), (0, 0)], constant_values=7)[:10, :10]
SLOPE = np.degrees(np.arctan(2))  # moves each row by a whole number of pixels
SHEARED = np.stack([ndimage.shift(row, (9 - 2 * at, 0), order=0) for at, row in enumerate(X)])
CASES = [
    ("AutoContrast", (), STRETCHED, 1),
    ("RandomAutoContrast", (0, None, 1), STRETCHED, 1),
    ("Equalize", (), EQUALIZED, 0.5),
    ("RandomEqualize", (1,), EQUALIZED, 0.5),
    ("Invert", (), 255 - F, 0),
    ("RandomInvert", (1,), 255 - F, 0),
    ("RandomInvert", (0,), F, 0),
    ("Posterize", (3,), F // 32 * 32, 0),
    ("RandomPosterize", ((2, 2),), F // 64 * 64, 0),
    ("Solarize", ((50, 100),), np.where(abs(F - 75) <= 25, 255 - F, F), 0),
    ("RandomSolarize", ((100, 100),), np.where(F >= 100, 255 - F, F), 0),
    ("AdjustBrightness", (1.2,), F * 1.2, 1),
    ("AdjustContrast", (0.5,), (F + GREY.mean()) / 2, 1),
    ("AdjustSaturation", (0.5,), (F + GREY) / 2, 1),
    ("RandomColor", ((0.5, 0.5),), (F + GREY) / 2, 1),
    ("RandomGrayscale", (1,), GREY.repeat(3, 2), 1),
    ("AdjustHue", (1 / 3,), np.roll(F, 1, 2), 8),  # a step of an 8-bit hue is up to 4 levels here
    ("AdjustGamma", (2, 1.5), 1.5 * F**2 / 255, 0.51),
    ("AdjustSharpness", (0.5,), (F + SMOOTH) / 2, 1),
    ("RandomSharpness", ((0, 0),), SMOOTH, 1),
    ("RandomAdjustSharpness", (0, 1), SMOOTH, 1),
    ("GaussianBlur", ((3, 7), (1, 2)), ndimage.gaussian_filter(F, (2, 1, 0), mode="mirror", radius=(3, 1, 0)), 0.51),
    ("Rotate", (90,), np.rot90(X), 0),
    ("Affine", (90, (0, 0), 1, 0), np.rot90(X, -1), 0),
    ("RandomAffine", (0, (0.1, 0.1, 0.2, 0.2), None, None, vision.Inter.BILINEAR, 7), SHIFTED, 0),
    ("RandomAffine", (0, None, (5, 5)), X[4:6, 4:6].repeat(5, 0).repeat(5, 1), 0),
    ("RandomAffine", (0, None, None, (SLOPE, SLOPE)), SHEARED, 0),
    ("Erase", (0, 0, 2, 10, 7), np.concatenate([np.full((2, 10, 3), 7), X[2:]]), 0),
]


@pytest.mark.parametrize(("name", "args", "want", "tolerance"), CASES, ids=[case[0] for case in CASES])
def test_values(name, args, want, tolerance):
    transform, given = getattr(vision, name)(*args), X.copy()
    got = transform(given)
    assert got.dtype == np.uint8 and (given == X).all()
    np.testing.assert_allclose(got, want, atol=tolerance, rtol=0)
    assert transform(Image.fromarray(X)) == Image.fromarray(got)


def test_random_amounts_cover_their_range():
    ms.set_seed(0)
    white = np.full((1, 1), 255, np.uint8)
    assert {vision.RandomPosterize((1, 3))(white).item() for _ in range(40)} == {128, 192, 224}


def test_random_erasing_fills_one_rectangle():
    ms.set_seed(0)
    image = np.zeros((3, 20, 20), np.float32)
    erased = vision.RandomErasing(1, (0.08, 0.08), (2, 2), (1, 2, 3))(image)
    assert erased.sum((1, 2)).tolist() == [32, 64, 96] and not image.any()
    assert [np.ptp(places) + 1 for places in erased[0].nonzero()] == [8, 4]
    assert vision.RandomErasing(1, value="random", inplace=True)(image) is image and image.min() < 0 < image.max()
    assert not vision.RandomErasing(0, value=1)(np.zeros((3, 20, 20))).any()


@pytest.mark.parametrize(
    ("attempt", "error", "words"),
    [
        (lambda: vision.AutoContrast(50), ValueError, "cutoff"),
        (lambda: vision.Posterize(9), ValueError, "bits"),
        (lambda: vision.GaussianBlur(4), ValueError, "odd"),
        (lambda: vision.RandomAffine(0, (0, 2)), ValueError, "translate"),
        (lambda: vision.RandomAffine(0, resample=vision.Inter.AREA), ValueError, "resample"),
        (lambda: vision.Invert()(F), RuntimeError, "uint8"),
        (lambda: vision.Erase(0, 0, 11, 1)(X), RuntimeError, "does not fit"),
        (lambda: vision.Erase(0, 0, 1, 1, (1, 2))(X), RuntimeError, "3 channels"),
    ],
)
def test_bad_input(attempt, error, words):
    with pytest.raises(error, match=words):
        attempt()
