"""The boxes of a graph as SVG."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from itertools import pairwise

from sporec._core.notebook.dataflow import Box
from sporec._core.notebook.layout import Point, lay_out

LETTER, ROW, PADDING = 6.7, 20, 8  # pixels, for the style sheet's 11 px monospace font
WIDEST_ROW = 270
ARROW_HEAD = 5


@dataclass
class _Shape:
    width: float
    height: float
    content: str


def _text(x: float, y: float, text: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{style}">{escape(text)}</text>'


def _shape(box: Box) -> _Shape:
    parts = [_text(PADDING, ROW - 3, box.title, "title"), _text(PADDING, 2 * ROW - 8, box.note, "note")]
    width, x, y = LETTER * max(len(box.title), len(box.note)), 0.0, 2 * ROW if box.note else ROW + 5
    for name in box.operations:
        length = LETTER * len(name) + PADDING
        if x and x + length > max(WIDEST_ROW, width):
            x, y = 0, y + ROW
        parts.append(f'<rect class="chip" x="{PADDING + x:.0f}" y="{y}" width="{length:.0f}" height="17" rx="4"/>')
        parts.append(_text(1.5 * PADDING + x, y + 12, name, "operation"))
        width, x = max(width, x + length), x + length + 4
    width, height = width + 2 * PADDING, y + (ROW + 4) * bool(box.operations)
    frame = f'<rect class="{box.kind}" width="{width:.0f}" height="{height}" rx="7"/>'
    return _Shape(width, height, frame + "".join(parts))


def _arrow(route: list[Point], style: str) -> str:
    *points, (tip_x, tip_y) = [(round(x), round(y)) for x, y in route]
    points.append((tip_x, tip_y - ARROW_HEAD))
    path = f"M{points[0][0]} {points[0][1]}"
    for (x0, y0), (x1, y1) in pairwise(points):
        middle = (y0 + y1) / 2
        path += f"V{y1}" if x0 == x1 else f"C{x0} {middle} {x1} {middle} {x1} {y1}"
    head = f"M{tip_x - 3} {tip_y - ARROW_HEAD}h6l-3 {ARROW_HEAD}z"
    return f'<path class="{style}" d="{path}"/><path class="head" d="{head}"/>'


def draw(boxes: list[Box]) -> str:
    numbers = {box: number for number, box in enumerate(boxes)}
    styles = {}
    for box, number in numbers.items():
        for source in box.sources:
            styles[numbers[source], number] = "flow"
        if box.governor:
            styles[numbers[box.governor], number] = "flow governs"
    shapes = list(map(_shape, boxes))
    layout = lay_out([(shape.width, shape.height) for shape in shapes], list(styles))

    parts = list(map(_arrow, layout.routes, styles.values()))
    for shape, (left, top) in zip(shapes, layout.corners, strict=True):
        parts.append(f'<g transform="translate({left:.0f} {top:.0f})">{shape.content}</g>')
    width = round(layout.width) + 4  # room for the strokes
    height = round(layout.height) + 4
    size = f'width="{width}" height="{height}" viewBox="-2 -2 {width} {height}"'
    return f'<svg {size} role="img" aria-label="The kernels, and the data between them">{"".join(parts)}</svg>'
