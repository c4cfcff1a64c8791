"""A layered (Sugiyama) layout of an acyclic graph, from top to bottom.

The nodes get layers, each layer gets an order with few crossings, and what can stand in one column is placed as one.
An edge passes a layer through a lane, which is a narrow node. The edges from one node share their lanes.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import accumulate, pairwise
from statistics import median

Point = tuple[float, float]
Edge = tuple[int, int]

LAYER_GAP = 30
NODE_MARGIN = 11  # free on each side
LANE_MARGIN = 4
ORDERING_ROUNDS = 4
PLACING_ROUNDS = 8


@dataclass
class Layout:
    corners: list[Point]  # the top left of each node
    routes: list[list[Point]]  # of each edge, from the bottom of its source to the top of its target
    width: float
    height: float


@dataclass(eq=False)
class _Column:
    """Slots of successive layers that have one centre."""

    x: float = 0
    # The columns next to it in some layer, each with the least distance between the centres.
    left: dict[_Column, float] = field(default_factory=dict)
    right: dict[_Column, float] = field(default_factory=dict)
    linked: list[_Column] = field(default_factory=list)  # by an edge


@dataclass(eq=False)
class _Slot:
    """A node or a lane, in its layer."""

    reach: float  # from its centre, with the margin
    is_lane: bool = False
    position: int = 0
    above: list[_Slot] = field(default_factory=list)
    below: list[_Slot] = field(default_factory=list)
    column: _Column = field(default_factory=_Column)


def _ranks(count: int, edges: Sequence[Edge]) -> list[int]:
    """The layer of each node: as high as it can be, unless the edges are shorter with it lower."""
    sources: list[list[int]] = [[] for _ in range(count)]
    targets: list[list[int]] = [[] for _ in range(count)]
    for source, target in edges:
        sources[target].append(source)
        targets[source].append(target)
    ranks: list[int] = []
    for node in range(count):
        ranks.append(max((ranks[source] + 1 for source in sources[node]), default=0))
    for node in reversed(range(count)):
        if len(targets[node]) > len(sources[node]):
            ranks[node] = min(ranks[target] for target in targets[node]) - 1
    return ranks


def _link(upper: _Slot, lower: _Slot) -> None:
    upper.below.append(lower)
    lower.above.append(upper)


def _number(layer: list[_Slot]) -> None:
    for position, slot in enumerate(layer):
        slot.position = position


def _sort_by_neighbours(layer: list[_Slot], downwards: bool) -> None:
    """By the mean position of the neighbours in the layer before. A slot that has none keeps its place."""
    means = {}
    for slot in layer:
        if neighbours := slot.above if downwards else slot.below:
            means[slot] = sum(other.position for other in neighbours) / len(neighbours)
    in_order = iter(sorted(means, key=means.__getitem__))
    layer[:] = [next(in_order) if slot in means else slot for slot in layer]
    _number(layer)


def _crossings(layers: list[list[_Slot]]) -> int:
    count = 0
    for layer in layers:
        ends: list[int] = []
        for slot in layer:
            for end in sorted(lower.position for lower in slot.below):
                count += len(ends) - bisect_left(ends, end + 1)
                insort(ends, end)
    return count


def _order(layers: list[list[_Slot]]) -> None:
    """Sweep up and down, and keep the order with the fewest crossings."""
    for layer in layers:
        _number(layer)
    tried = []
    for downwards in (False, True) * ORDERING_ROUNDS:
        for layer in layers if downwards else reversed(layers):
            _sort_by_neighbours(layer, downwards)
        tried.append((_crossings(layers), list(map(list, layers))))
    _, layers[:] = min(tried, key=lambda attempt: attempt[0])
    for layer in layers:
        _number(layer)


def _precedence(link: tuple[_Slot, _Slot]) -> tuple[bool, bool, int]:
    """A long edge stays straight before all else, and then a chain of nodes."""
    upper, lower = link
    return upper.is_lane != lower.is_lane, not upper.is_lane, len(upper.below) + len(lower.above)


def _align(layer: list[_Slot]) -> None:
    """Put slots into the columns of those above them. No two columns may cross."""
    aligned: list[tuple[int, int]] = []  # positions, above and here
    links = [(upper, lower) for lower in layer for upper in lower.above]
    for upper, lower in sorted(links, key=_precedence):
        pair = upper.position, lower.position
        at = bisect_left(aligned, pair)
        nearby = [*aligned[max(at - 1, 0) : at], pair, *aligned[at : at + 1]]
        if all(first[0] < second[0] and first[1] < second[1] for first, second in pairwise(nearby)):
            aligned.insert(at, pair)
            lower.column = upper.column


def _columns(layers: list[list[_Slot]]) -> list[_Column]:
    """Each after all that are to its left."""
    for layer in layers:
        _align(layer)
        for first, second in pairwise(layer):
            distance = max(first.reach + second.reach, first.column.right.get(second.column, 0))
            first.column.right[second.column] = second.column.left[first.column] = distance
        for slot in layer:
            for upper in slot.above:
                if upper.column is not slot.column:
                    upper.column.linked.append(slot.column)
                    slot.column.linked.append(upper.column)
    lefts = {slot.column: slot.column.left for layer in layers for slot in layer}
    return list(TopologicalSorter(lefts).static_order())


def _place(columns: list[_Column]) -> None:
    """Pack them to the left, and then let each move towards those it is linked to, as far as there is room."""
    for column in columns:
        column.x = max((other.x + distance for other, distance in column.left.items()), default=0)
    for column in [*reversed(columns), *columns] * PLACING_ROUNDS:
        wanted = median(other.x for other in column.linked) if column.linked else column.x
        wanted = max([wanted, *(other.x + distance for other, distance in column.left.items())])
        column.x = min([wanted, *(other.x - distance for other, distance in column.right.items())])


def lay_out(sizes: Sequence[Point], edges: Sequence[Edge]) -> Layout:
    """`sizes` holds the width and height of at least one node. Each edge leads from a node to a later one."""
    ranks = _ranks(len(sizes), edges)
    layers: list[list[_Slot]] = [[] for _ in range(max(ranks) + 1)]
    heights: dict[int, float] = defaultdict(float)
    trails = []  # for each node: its slot, and then its lane in each layer below
    for (width, height), rank in zip(sizes, ranks, strict=True):
        trails.append([_Slot(width / 2 + NODE_MARGIN)])
        layers[rank].append(trails[-1][0])
        heights[rank] = max(heights[rank], height)
    for source, target in edges:
        trail = trails[source]
        for rank in range(ranks[source] + len(trail), ranks[target]):
            lane = _Slot(LANE_MARGIN, is_lane=True)
            _link(trail[-1], lane)
            trail.append(lane)
            layers[rank].append(lane)
        _link(trail[ranks[target] - ranks[source] - 1], trails[target][0])

    _order(layers)
    _place(_columns(layers))

    slots = [slot for layer in layers for slot in layer]
    left = min(slot.column.x - slot.reach for slot in slots)
    right = max(slot.column.x + slot.reach for slot in slots)
    tops = [0, *accumulate(heights[rank] + LAYER_GAP for rank in range(len(layers)))]
    centres = [trail[0].column.x - left for trail in trails]

    def route(source: int, target: int) -> list[Point]:
        """It moves sideways only between layers, where there are no nodes."""
        first, last = ranks[source], ranks[target]
        points = [(centres[source], tops[first] + sizes[source][1])]
        for rank, slot in zip(range(first, last), trails[source], strict=False):
            x = slot.column.x - left
            if x != points[-1][0]:
                points.append((x, tops[rank]))
            elif len(points) > 1 and points[-2][0] == x:
                points.pop()  # the same straight stretch goes on
            points.append((x, tops[rank] + heights[rank]))
        return [*points, (centres[target], tops[last])]

    corners = [(x - width / 2, tops[rank]) for x, (width, _), rank in zip(centres, sizes, ranks, strict=True)]
    return Layout(corners, [route(*edge) for edge in edges], right - left, tops[-1] - LAYER_GAP)
