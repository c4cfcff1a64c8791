"""The stages of a convolution with narrow groups: packing its weight, and the sliding product."""

from __future__ import annotations

import math

from sporec._core.ir.graph import Node, Value
from sporec.codegen.schedule import loops, sliding
from sporec.codegen.schedule.builder import Order
from sporec.codegen.schedule.loops import Buffer, Nest, Stage, nest_of, term
from sporec.codegen.schedule.matmul import MatmulBuilder
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import ravel


class NarrowGroupsBuilder(MatmulBuilder):
    def _convolution(self, node: Node) -> None:
        """One that the back end has kept whole. The result lies as the image does."""
        (image, _), (result,), form = node.inputs, node.outputs, sliding.form_of(node)
        dtype, (batch, channels, *lines, places) = result.type
        lanes, rank = self.traits.weight_panel(dtype), len(form.axes) + 2
        self.buffers[result], sums = Buffer(dtype, result.type.size), Buffer(dtype, result.type.size)
        if self.natural_order(image)[-1] == rank - 1 and sliding.suits_planes(form, min(lanes, sliding.PLANAR_LANES)):
            form, lanes = form._replace(is_planar=True), min(lanes, sliding.PLANAR_LANES)
            source, shape = self.stored(image), (batch, channels, sizes.product(lines) * places)
        else:
            order = self.orders[result] = 0, *range(2, rank), 1
            source, shape = self._stored_in(image, order, node), (batch * sizes.product(lines), places, channels)
        tile = loops.Tile(sliding.places_at_once(form), 1, lanes)
        group, row, column, step = nest_of(Nest.PRODUCT, *shape, sizes.product(node.inputs[1].type.shape[1:]))
        operands = loops.load(source, 0), self._packed_across_groups(node, lanes)
        self._add_matmul(
            node, loops.Matmul(sums, (group, row, column), (step,), *operands, 0, lanes, tile, sliding=form)
        )

    def _weight_gradient(self, node: Node) -> None:
        """One that the back end has kept whole: a product for each band of the image, and then their sum."""
        (result,), form = node.outputs, sliding.gradient_form_of(node)
        dtype, (channels, *terms) = result.type
        lanes, (down, along) = min(self.traits.weight_panel(dtype), sliding.PLANAR_LANES), form.plane
        (image, is_planar), (cotangent, is_cotangent_planar) = (self._as_it_lies(x, lanes, node) for x in node.inputs)
        form = form._replace(is_planar=is_planar, is_cotangent_planar=is_cotangent_planar)
        shape = node.inputs[0].type.shape[0] * (down.places // form.band), sizes.product(terms), channels
        band, row, column, step = nest_of(Nest.PRODUCT, *shape, form.band * along.places)
        sums, parts = Buffer(dtype, sizes.product(shape)), Buffer(dtype, sizes.product(shape))
        operands, tile = (loops.load(image, 0), cotangent), loops.Tile(along.taps, 1, lanes)
        self._add_product(
            parts, loops.Matmul(sums, (band, row, column), (step,), *operands, 0, lanes, tile, sliding=form), node
        )

        self.buffers[result] = Buffer(dtype, result.type.size)
        self.orders[result] = (*range(1, len(terms) + 1), 0)
        axes, (flat, part) = self.loop_axes((result.type.size, shape[0]))
        place, value = term("place", int64, index=flat), loops.load(parts, part * result.type.size + flat)
        self.steps.append(Stage(self.buffers[result], place, value, axes[:1], node.origin, "sum", axes[1:]))

    def _as_it_lies(self, value: Value, lanes: int, node: Node) -> tuple[Buffer, bool]:
        """An image's buffer, and whether that is planar. If not, its channels are last."""
        rank = len(value.type.shape)
        if self.natural_order(value)[-1] == rank - 1 and sizes.likely(value.type.shape[-1]) >= lanes:
            return self.stored(value), True
        return self._stored_in(value, (0, *range(2, rank), 1), node), False

    def _stored_in(self, value: Value, order: Order, node: Node) -> Buffer:
        """A buffer that holds the value, and nothing else, with its axes in that order."""

        def offset(index: tuple[sizes.Dim, ...]) -> sizes.Dim:
            return ravel([index[axis] for axis in order], tuple(value.type.shape[axis] for axis in order))

        _, index = self.loop_axes(value.type.shape)
        first = self.element(value, index)
        if first.kind == "load" and first.what.size == value.type.size and first.index == offset(index):
            found: Buffer = first.what
            return found
        buffer = Buffer(value.type.dtype, value.type.size)
        self._fill(buffer, value, node.origin, offset, order)
        return buffer

    def _packed_across_groups(self, node: Node, lanes: int) -> Buffer:
        """Panels of `lanes` outputs, of which the last may overlap. The taps along a line are innermost."""
        weight = node.inputs[1]
        (outputs, inputs, *lines, taps), is_prepared = map(sizes.likely, weight.type.shape), weight in self.prepared
        each, full, total = (*lines, inputs, taps, lanes), outputs // lanes, math.ceil(outputs / lanes)
        packed = Buffer(weight.type.dtype, total * math.prod(each))
        with self._preparing(is_prepared):
            self.steps.append(loops.Declare(packed))
            for first, start, count in ((0, 0, full), (full, outputs - lanes, 1))[: total - full + 1]:
                axes, (panel, *within) = self.loop_axes((count, *each))
                *line, channel, tap, lane = within
                value = self.element(weight, (start + panel * lanes + lane, channel, *line, tap))
                place = term("place", int64, index=ravel((first + panel, *within), (total, *each)))
                self.steps.append(Stage(packed, place, value, axes, node.origin, whole=False))
        if is_prepared:
            self.contents[packed] = self.recipes[weight].then("across groups", lanes)
        return packed
