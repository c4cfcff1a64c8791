"""Fourier transforms of every length, above all of those that are known only at run time."""

import tracemalloc

import numpy as np
import pytest
import scipy.fft
from support import open_sizes, sample

import sporec as ms
from sporec import ops
from sporec.scipy import fft as cosines

# One point, a prime with a radix of its own, the first without, and mixtures of small and large factors.
LENGTHS = [1, 2, 3, 16, 17, 61, 67, 128, 134, 30030, 59 * 61, 8009]


def waves(shape, dtype="complex64"):
    return (sample(shape, "float64") + 1j * sample(shape, "float64", seed=1)).astype(dtype)


def for_any_size(function, *examples):
    return ms.jit(function, input_signature=open_sizes(examples))


def assert_close(got, want, error=6e-7):
    """Relative to the whole result, as a transform spreads its rounding errors over all frequencies."""
    assert got.shape == want.shape
    assert np.linalg.norm(got.asnumpy() - want) <= error * np.linalg.norm(want)


def exact(transform, x, *args, **kwargs):
    return transform(x.astype(np.result_type(x, np.float64)), *args, **kwargs)


@pytest.fixture(scope="module")
def spectrum():
    return for_any_size(lambda x: ops.fft(x), waves((1, 1)))


@pytest.mark.parametrize("length", LENGTHS)
def test_one_plan_serves_every_length(spectrum, length):
    for batch in (0, 1, 3):
        x = waves((batch, length))
        assert_close(spectrum(ms.Tensor(x)), exact(np.fft.fft, x))


def test_it_runs_in_kernels(spectrum):
    assert not ms.explain(spectrum, ms.Tensor(waves((2, 67)))).fallbacks


def test_no_points_is_an_error(spectrum):
    with pytest.raises(ValueError, match="at least one point"):
        spectrum(ms.Tensor(waves((2, 0))))


@pytest.mark.cpu_only
@pytest.mark.parametrize("length", [1 << 18, 262147])
def test_a_length_whose_square_fits_in_no_memory(spectrum, length):
    x = waves((1, length))
    assert_close(spectrum(ms.Tensor(x)), exact(np.fft.fft, x))


@pytest.mark.parametrize("length", [*LENGTHS, 257, 2 * 263])
def test_known_lengths(length):
    x = waves((2, length))
    assert_close(ops.fft(ms.Tensor(x)), exact(np.fft.fft, x))
    assert_close(ops.ifft(ms.Tensor(x.astype("complex128"))), exact(np.fft.ifft, x), 5e-15)


@pytest.mark.cpu_only
def test_an_eager_gradient_keeps_no_tape():
    x = ms.Tensor(sample((8009,)))
    ops.fft(x)
    tracemalloc.start()
    _, pullback = ms.vjp(lambda x: ops.fft(x).real(), x)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 40 * x.nbytes
    assert_close(pullback(x)[0], exact(np.fft.fft, x.asnumpy()).real)


def test_a_length_that_comes_from_data():
    x = sample((2, 50))
    transform = ms.jit(lambda x, n: ops.fft(x, n.item()))
    for length in (1, 20, 67):
        assert_close(transform(ms.Tensor(x), ms.Tensor(length)), exact(np.fft.fft, x, length))
    with pytest.raises(ValueError, match="at least one point"):
        transform(ms.Tensor(x), ms.Tensor(-3))


def test_frames_whose_length_comes_from_the_signal():
    compiled = for_any_size(lambda x: ops.stft(x, x.shape[0] // 2, return_complex=True), sample((1,)))
    for frame in (12, 67):
        x = sample((2 * frame,))
        frames = np.lib.stride_tricks.sliding_window_view(np.pad(x, frame // 2, "reflect"), frame)[:: frame // 4]
        assert_close(compiled(ms.Tensor(x)), exact(np.fft.rfft, frames).T)
    with pytest.raises(ValueError, match="hop_length must be at least 1"):
        compiled(ms.Tensor(sample((6,))))


def test_gradients_of_first_and_second_order():
    """By Parseval's theorem, the energy of the spectrum is n times that of the signal."""

    def energy(x):
        z = ops.fft(x)
        return (z.real() ** 2 + z.imag() ** 2).sum()

    def slopes(x):
        return ms.grad(energy)(x), ms.grad(lambda x: (ms.grad(energy)(x) ** 2).sum())(x)

    compiled = for_any_size(slopes, sample((1, 1)))
    for length in (12, 67):
        x = sample((2, length))
        first, second = compiled(ms.Tensor(x))
        assert_close(first, 2 * length * x, 2e-6)
        assert_close(second, 8 * length**2 * x, 2e-6)


def test_jvp_under_vmap():
    def tangent(x, v):
        return ms.jvp(lambda x: ops.fft(x).imag(), (x,), (v,))[1]

    compiled = for_any_size(lambda x, v: ms.vmap(tangent)(x, v), sample((1, 1)), sample((1, 1)))
    for length in (12, 67):
        x, v = sample((3, length)), sample((3, length), seed=1)
        assert_close(compiled(ms.Tensor(x), ms.Tensor(v)), exact(np.fft.fft, v).imag)


def test_on_the_gpu(gpu):
    compiled = for_any_size(lambda x: ops.fft(x), waves((1, 1)))
    for length in (1, 60, 67):
        x = waves((2, length))
        assert_close(compiled(ms.Tensor(x)), exact(np.fft.fft, x))


@pytest.mark.cpu_only
def test_a_bundle_takes_any_length(tmp_path):
    ms.export(lambda x: ops.fft(x), *open_sizes([waves((1, 1))]), file_name=tmp_path / "fft", file_format="SPX")
    bundle = ms.load(tmp_path / "fft.spx")
    for length in (60, 67):
        x = waves((2, length))
        assert_close(bundle(ms.Tensor(x)), exact(np.fft.fft, x))


RELATIVES = {
    "irfft": (ops.irfft, np.fft.irfft),
    "hfft": (ops.hfft, np.fft.hfft),
    "ihfft": (ops.ihfft, np.fft.ihfft),
    "rfft2": (ms.numpy.fft.rfft2, np.fft.rfft2),
    "FFTWithSize": (ops.FFTWithSize(2, False, True), np.fft.rfft2),
    "dct": (cosines.dct, lambda x: scipy.fft.dct(x, norm="ortho")),
    "idctn": (cosines.idctn, lambda x: scipy.fft.idctn(x, norm="ortho")),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name == "dct" else pytest.mark.full) for name in RELATIVES]
)
def test_relatives_in_double_precision(name):
    ours, reference = RELATIVES[name]
    compiled = for_any_size(lambda x: ours(x), sample((1, 1), "float64"))
    for shape in [(1, 2), (67, 12), (6, 68), (2, 20011)]:
        x = sample(shape, "float64")
        assert_close(compiled(ms.Tensor(x)), reference(x), 5e-15)
