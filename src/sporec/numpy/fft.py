"""`mindspore.numpy.fft`: the Fourier transforms, with NumPy's names for their arguments."""

from sporec._ops.registry import FUNCTIONS
from sporec._ops.spellings import renaming

for _kind in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft"):
    globals()[_kind] = renaming(a="input", axis="dim")(FUNCTIONS[_kind])
    for _name in (f"{_kind}2", f"{_kind}n"):
        globals()[_name] = renaming(a="input", axes="dim")(FUNCTIONS[_name])
fftshift, ifftshift = (renaming(x="input", axes="dim")(FUNCTIONS[_name]) for _name in ("fftshift", "ifftshift"))
fftfreq, rfftfreq = FUNCTIONS["fftfreq"], FUNCTIONS["rfftfreq"]
