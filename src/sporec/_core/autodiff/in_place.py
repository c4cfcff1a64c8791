"""Writing part of a real tensor without copying the rest, for eager mode."""

from __future__ import annotations

from typing import Any

import numpy as np

from sporec._core.ir.graph import Primitive
from sporec._core.primitives import arrays, views
from sporec._core.tensors.tensor import Tensor, apply, write
from sporec._core.tensors.trace import evaluate
from sporec.context import _settings
from sporec.runtime.platform import accelerator_named


def apply_in_place(primitive: Primitive, base: Tensor, *others: Tensor, **attrs: Any) -> Tensor:
    """An update or a scatter. Its result may take over the memory of `base`, which nothing else may need."""
    if primitive is arrays.update:
        (part,) = others
        write(apply(views.slice_, base, shape=part.shape, **attrs), part)
        return base
    index, rows = others
    if accelerator_named(_settings.device_target) or 2 * index.size > base.shape[0]:
        return apply(primitive, base, index, rows, **attrs)
    table = base.asnumpy()
    touched, places = np.unique(index.asnumpy(), return_inverse=True)
    table[touched] = evaluate(primitive, [table[touched], places, rows.asnumpy()], attrs)
    return base
