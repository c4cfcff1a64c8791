"""Files of every depth give their picture, or say why not. Where no warning is due, MindSpore 2.10 gives the same."""

import io
import struct

import numpy as np
import pytest
from PIL import Image

import sporec.dataset as ds
from sporec.dataset import vision

pytestmark = pytest.mark.filterwarnings("error")

RAMP = np.arange(256).reshape(16, 16)
DEEP = RAMP * 257
SEE_THROUGH = np.dstack([RAMP, RAMP, RAMP, np.full_like(RAMP, 51)]).astype(np.uint8)


def saved(pixels, kind, **options):
    Image.fromarray(pixels).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def pgm(samples, maxval):
    return f"P5 16 16 {maxval}\n".encode() + samples.astype(">u2" if maxval > 255 else "u1").tobytes()


def tiff(data, bits, *, samples=1, photometric=1, sample_format=1, planar=1, extra=None):
    """One strip of 16 by 16, in layouts that Pillow does not write."""
    tags = {256: 16, 257: 16, 258: bits, 259: 1, 262: photometric, 273: 8, 277: samples, 279: len(data), 284: planar}
    tags |= ({338: extra} if extra else {}) | {339: sample_format}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<I", 8 + len(data)) + data + struct.pack("<H", len(tags)) + entries + bytes(4)


def bmp_555(levels):
    data = (levels[::-1] * 0b1_00001_00001).astype("<u2").tobytes()
    return b"BM" + struct.pack("<4I2i2H6I", 54 + len(data), 0, 54, 40, 16, 16, 1, 16, *[0] * 6) + data


def twelve_bits(samples):
    return bytes.fromhex("".join(f"{sample:03x}" for sample in samples.flat))


@pytest.fixture(params=["Decode", "ImageFolderDataset"])
def decode(request, tmp_path):
    def from_folder(content, suffix=".tif"):
        (tmp_path / "class").mkdir()
        (tmp_path / "class" / f"picture{suffix}").write_bytes(content)
        return next(ds.ImageFolderDataset(tmp_path, decode=True).create_tuple_iterator(output_numpy=True))[0]

    return from_folder if request.param == "ImageFolderDataset" else lambda content, *_: vision.Decode()(content)


def assert_grey(image, levels):
    np.testing.assert_array_equal(image, np.dstack([levels] * 3).astype(np.uint8), strict=True)


PICTURES = {
    "16-bit PNG": (saved(DEEP.astype("u2"), "png"), RAMP),
    "16-bit PGM": (pgm(DEEP, 65535), RAMP),
    "12-bit TIFF": (tiff(twelve_bits(RAMP * 16 + 15), 12), RAMP),
    "signed TIFF": (tiff((RAMP * 128).astype("<i2").tobytes(), 16, sample_format=2), RAMP // 2),
    "white is zero": (tiff(DEEP.astype("<u2").tobytes(), 16, photometric=0), 255 - RAMP),
    "PNG with alpha": (saved(SEE_THROUGH, "png"), RAMP),
    "TIFF with alpha": (saved(SEE_THROUGH, "tiff"), np.rint(RAMP / 5)),
    "premultiplied": (tiff(SEE_THROUGH.tobytes(), 8, samples=4, photometric=2, extra=1), RAMP),
    "15-bit BMP": (bmp_555(RAMP // 8), RAMP // 8 * 8),
}


@pytest.mark.parametrize("name", PICTURES)
def test_pictures(decode, name):
    content, levels = PICTURES[name]
    assert_grey(decode(content), levels)


@pytest.mark.parametrize("dtype", ["u2", "i4", "f4"])
def test_labels_in_wide_samples_stay_as_they_are(dtype):
    assert_grey(np.array(vision.Decode(to_pil=True)(saved((RAMP % 2).astype(dtype), "tiff"))), RAMP % 2)


def test_a_deep_picture_for_pillow_is_not_clipped():
    with pytest.warns(UserWarning, match="top 8 bits"):
        assert_grey(np.array(vision.Decode(to_pil=True)(pgm(DEEP, 65535))), RAMP)


UPSIDE_DOWN = Image.Exif()
UPSIDE_DOWN[0x0112] = 3
WARNED = {
    "maxval of 1020": (pgm(RAMP * 4, 1020), RAMP),
    "maxval of 15": (pgm(RAMP // 16, 15), RAMP // 16 * 17),
    "EXIF orientation": (saved(RAMP.astype("u1"), "png", exif=UPSIDE_DOWN), 255 - RAMP),
    "rounded": (saved(np.maximum(RAMP - 0.25, 0).astype("f4"), "tiff"), RAMP),
}


@pytest.mark.parametrize("cause", WARNED)
def test_differences_are_told(decode, cause):
    content, levels = WARNED[cause]
    with pytest.warns(UserWarning, match=cause):
        assert_grey(decode(content), levels)


REFUSED = {
    "32-bit integer samples from 0 to 65535": (saved(DEEP.astype("i4"), "tiff"), ".tif"),
    "float samples from 0 to 1,": (saved((RAMP / 255).astype("f4"), "tiff"), ".tif"),
    "float samples from nan": (saved(np.full((2, 2), np.nan, "f4"), "tiff"), ".tif"),
    "separate planes": (tiff(bytes(1536), 16, samples=3, photometric=2, planar=2), ".tif"),
    "float colour": (tiff(bytes(3072), 32, samples=3, photometric=2, sample_format=3), ".tif"),
    "Radiance": (b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x80", ".hdr"),
    "PAM": (b"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nENDHDR\n\x07", ".pam"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_their_cause(decode, cause):
    with pytest.raises(RuntimeError, match=cause):
        decode(*REFUSED[cause])
