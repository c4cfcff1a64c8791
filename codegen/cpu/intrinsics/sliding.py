"""The register tile of a convolution with narrow groups: one vector of channels, at neighbouring places of a row.

Each input is loaded once, and serves every window of the tile that covers it.
"""

from __future__ import annotations

from collections import defaultdict
from contextlib import ExitStack
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from sporec.codegen.cpu.intrinsics.access import Buffer
from sporec.codegen.cpu.intrinsics.tile_values import joined, shape_of, tile_type
from sporec.codegen.intrinsics.lanes import I64, Lanes, shuffle
from sporec.runtime.extending import Emission, intrinsic, reused, target_of


def _slide(context: Any, builder: Any, memory: Buffer, settings: tuple[int, ...], *args: Any) -> Any:
    places, lanes, taps, stride, dilation, inputs, outputs = settings
    image, corner, pitch, weights, start = args[:5]
    walk, vector, channels = args[5 + len(settings) :], memory.vector(lanes), lanes // outputs * inputs

    def lanes_of(value: Any) -> Lanes:
        return Lanes(builder, target_of(context), value, memory.element)

    def read(pointer: Any, count: int) -> Any:
        return builder.load(builder.bitcast(pointer, memory.vector(count).as_pointer()), align=1)

    uses = defaultdict(list)
    for place in range(places):
        for tap in range(taps):
            uses[place * stride + tap * dilation].append((place, tap))
    sums = [cgutils.alloca_once_value(builder, ir.Constant(vector, None)) for _ in range(places)]
    cursor = cgutils.alloca_once_value(builder, builder.gep(weights, [start]))
    with ExitStack() as loops:
        line = builder.gep(image, [corner])
        for count, step in zip(walk[::2], walk[1::2], strict=True):
            line = builder.gep(line, [builder.mul(loops.enter_context(cgutils.for_range(builder, count)).index, step)])
        factors = builder.load(cursor)
        builder.store(builder.gep(factors, [I64(inputs * taps * lanes)]), cursor)
        for channel in range(inputs):
            picks = [lane // outputs * inputs + channel for lane in range(lanes)]
            row: dict[int, Lanes] = {}
            for position, pairs in sorted(uses.items()):
                values = read(builder.gep(line, [builder.mul(pitch, I64(position))]), channels)
                x = lanes_of(shuffle(builder, values, values, picks))
                for place, tap in pairs:
                    if tap not in row:
                        row[tap] = lanes_of(read(builder.gep(factors, [I64((channel * taps + tap) * lanes)]), lanes))
                    builder.store(x.times_plus(row[tap], lanes_of(builder.load(sums[place]))).value, sums[place])
    return joined(builder, [builder.load(total) for total in sums])


@intrinsic
def slide_tile(memory: Buffer, *kinds: Any) -> Emission:
    """slide_tile(image, corner, pitch, weights, start, places, lanes, taps, stride, dilation, inputs, outputs, *walk)

    Sums `places` windows of `taps` pixels, which lie `pitch` apart. Each `outputs` lanes share `inputs` channels.
    That is summed over one loop for each (count, step) in `walk`, while the weights are read in order from `start`.
    """
    places, lanes, *_ = settings = shape_of(kinds[4:11])
    result = tile_type(memory, (places, 1, lanes))
    return result, lambda context, builder, *args: reused(context, builder, _slide, memory, settings, *args)
