"""Input types as people type them: `float32[batch, 3]`, `F32 (?, 3)`, `int64`."""

from __future__ import annotations

import re
import unicodedata
from argparse import ArgumentTypeError
from collections.abc import Sequence

from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Dim

_DTYPES = {
    **{dtype.name: dtype for dtype in dtypes.ALL},
    **{f"{dtype.kind}{8 * dtype.itemsize}": dtype for dtype in dtypes.NUMBERS},
    **{f"fp{8 * dtype.itemsize}": dtype for dtype in dtypes.FLOATS},
    **{"bool_": dtypes.bool_, "bf16": dtypes.bfloat16, "half": dtypes.float16, "double": dtypes.float64},
}
_TYPE = re.compile(r"\s*(?:(?:ms|mindspore|mstype|np)\.)?(\w+)\s*(?:\[([^][]*)\]|\(([^()]*)\))?\s*(?:[,;]|$|(?<=\s))")


def parse_signature(texts: Sequence[str]) -> list[TensorType]:
    """Each text has one type or several. Sizes of one name are the same size."""
    named: dict[str, Dim] = {}
    kinds: list[TensorType] = []

    def size(word: str, axis: int, text: str) -> Dim:
        if word.isdecimal():
            return int(word)
        if word.lower() in ("?", "none", "-1"):
            word = f"n{len(kinds)}_{axis}"
            while any(word in other for other in texts):
                word += "_"
        if not word.isidentifier() or re.fullmatch(r"\w*\dx\d+", word):
            raise ArgumentTypeError(f"{word!r} in {text!r} is not a size: write a number, a name or ?, with commas")
        return named.setdefault(word, sizes.symbol(word).dim)

    for text in texts:
        rest = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip().strip("'\"")
        while True:
            if not (match := _TYPE.match(rest)):
                raise ArgumentTypeError(f"cannot read the input type {text!r}; write it like float32[batch,3]")
            if match[1].lower() not in _DTYPES:
                known = ", ".join(dtype.name for dtype in dtypes.ALL)
                raise ArgumentTypeError(f"{match[1]!r} in {text!r} is not a dtype; those are {known}")
            listed = (match[2] or match[3] or "").strip().removesuffix(",")
            shape = (size(word.strip(), axis, text) for axis, word in enumerate(listed.split(",") if listed else []))
            kinds.append(TensorType(_DTYPES[match[1].lower()], tuple(shape)))
            if not (rest := rest[match.end() :]):
                break
    return kinds
