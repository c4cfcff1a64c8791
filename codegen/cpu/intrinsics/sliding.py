"""The register tile of a convolution with narrow groups: one vector of channels, at neighbouring places of a line.

Each input is loaded once, and serves every window of the tile that covers it. In a margin, zeros are loaded instead.
"""

from __future__ import annotations

from collections import defaultdict
from contextlib import ExitStack
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils

from sporec.codegen.cpu.intrinsics.access import Buffer
from sporec.codegen.cpu.intrinsics.tile_values import joined, shape_of, tile_type
from sporec.codegen.intrinsics.lanes import I64, Lanes, shuffle
from sporec.runtime.extending import Emission, intrinsic, reused, target_of


class _Settings(NamedTuple):
    places: int
    lanes: int
    taps: int
    stride: int
    dilation: int
    inputs: int  # so many channels feed each `outputs` lanes
    outputs: int
    summed: int  # of those inputs, the first
    safe_start: int  # the tile's pixels from here to `safe_stop` never lie in a margin
    safe_stop: int

    def uses(self) -> list[tuple[int, list[tuple[int, int]]]]:
        """For each pixel, the places whose windows cover it, and with which tap."""
        found = defaultdict(list)
        for place in range(self.places):
            for tap in range(self.taps):
                found[place * self.stride + tap * self.dilation].append((place, tap))
        return sorted(found.items())


def _slide(context: Any, builder: Any, memory: Buffer, settings: _Settings, *args: Any) -> Any:
    places, lanes, taps, _, _, inputs, outputs, summed, safe_start, safe_stop = settings
    image, corner, pitch, zeros, first, width, weights, start = args[:8]
    walk, channels = args[8 + len(settings) :], lanes // outputs * inputs

    def lanes_of(value: Any) -> Lanes:
        return Lanes(builder, target_of(context), value, memory.element)

    def read(pointer: Any, count: int) -> Any:
        return builder.load(builder.bitcast(pointer, memory.vector(count).as_pointer()), align=1)

    sums = [cgutils.alloca_once_value(builder, ir.Constant(memory.vector(lanes), None)) for _ in range(places)]
    cursor = cgutils.alloca_once_value(builder, builder.gep(weights, [start]))
    with ExitStack() as loops:
        line, is_inside = builder.gep(image, [corner]), ir.IntType(1)(1)
        for count, step, position, gap, length in zip(*[iter(walk)] * 5, strict=True):
            index = loops.enter_context(cgutils.for_range(builder, count)).index
            line = builder.gep(line, [builder.mul(index, step)])
            reached = builder.add(position, builder.mul(index, gap))
            is_inside = builder.and_(is_inside, builder.icmp_unsigned("<", reached, length))
        line, pitch = builder.select(is_inside, line, zeros), builder.select(is_inside, pitch, I64(0))
        factors = builder.load(cursor)
        builder.store(builder.gep(factors, [I64(summed * taps * lanes)]), cursor)
        rows: dict[tuple[int, int], Lanes] = {}
        for channel in range(summed):
            picks = [lane // outputs * inputs + channel for lane in range(lanes)]
            for pixel, pairs in settings.uses():
                pointer = builder.gep(line, [builder.mul(pitch, I64(pixel))])
                if not safe_start <= pixel < safe_stop:
                    exists = builder.icmp_unsigned("<", builder.add(first, I64(pixel)), width)
                    pointer = builder.select(exists, pointer, zeros)
                values = read(pointer, channels)
                x = lanes_of(shuffle(builder, values, values, picks))
                for place, tap in pairs:
                    if (channel, tap) not in rows:
                        home = builder.gep(factors, [I64((channel * taps + tap) * lanes)])
                        rows[channel, tap] = lanes_of(read(home, lanes))
                    total = x.times_plus(rows[channel, tap], lanes_of(builder.load(sums[place])))
                    builder.store(total.value, sums[place])
    return joined(builder, [builder.load(total) for total in sums])


@intrinsic
def slide_tile(memory: Buffer, *kinds: Any) -> Emission:
    """slide_tile(image, corner, pitch, zeros, first, width, weights, start, *settings, *walk)

    The sums of some windows along a line of `width` pixels, which lie `pitch` apart. `corner` is pixel `first`.
    There is a loop for each (count, step, position, gap, length) in `walk`. A round moves `step` in the image, and
    `gap` along an axis, whose margins lie outside `range(length)`. The weights are read in order from `start`.
    """
    settings = _Settings(*shape_of(kinds[7:17]))
    result = tile_type(memory, (settings.places, 1, settings.lanes))
    return result, lambda context, builder, *args: reused(context, builder, _slide, memory, settings, *args)
