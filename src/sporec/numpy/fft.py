"""`mindspore.numpy.fft`: the Fourier transforms, with NumPy's names for their arguments."""

from sporec._ops.registry import FUNCTIONS as _FUNCTIONS
from sporec._ops.spellings import renaming as _renaming

for _kind in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft"):
    globals()[_kind] = _renaming(a="input", axis="dim")(_FUNCTIONS[_kind])
    for _name in (f"{_kind}2", f"{_kind}n"):
        globals()[_name] = _renaming(a="input", axes="dim")(_FUNCTIONS[_name])
fftshift, ifftshift = (_renaming(x="input", axes="dim")(_FUNCTIONS[_name]) for _name in ("fftshift", "ifftshift"))
fftfreq, rfftfreq = _FUNCTIONS["fftfreq"], _FUNCTIONS["rfftfreq"]
__all__ = [name for name in globals() if not name.startswith("_")]
__dir__ = __all__.copy
