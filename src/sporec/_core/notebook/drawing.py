"""The boxes of a graph as SVG. Grandalf places them, in layers."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape
from itertools import pairwise

from grandalf.graphs import Edge, Graph, Vertex
from grandalf.layouts import SugiyamaLayout

from sporec._core.notebook.dataflow import Box

Point = tuple[float, float]

LETTER, ROW, PADDING, GAP = 6.7, 20, 8, 26  # pixels, for the style sheet's 11 px monospace font
WIDEST_ROW = 270


@dataclass
class _Shape:
    """Grandalf reads `w` and `h`, and sets `xy` to the centre."""

    w: float
    h: float
    content: str
    xy: Point = (0, 0)


@dataclass
class _Route:
    points: list[Point] = field(default_factory=list)

    def setpath(self, points: list[Point]) -> None:
        self.points = points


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


def _arrow(source: _Shape, bends: list[Point], target: _Shape, left: float, style: str) -> str:
    points = [(source.xy[0], source.xy[1] + source.h / 2), *bends, (target.xy[0], target.xy[1] - target.h / 2 - 5)]
    points = [(round(x + left), round(y)) for x, y in points]
    curves = "".join(f"C{x0} {(y0 + y1) / 2} {x1} {(y0 + y1) / 2} {x1} {y1}" for (x0, y0), (x1, y1) in pairwise(points))
    (x0, y0), (x1, y1) = points[0], points[-1]
    return f'<path class="{style}" d="M{x0} {y0}{curves}"/><path class="head" d="M{x1 - 3} {y1}h6l-3 5z"/>'


def draw(boxes: list[Box]) -> str:
    vertices, edges = {box: Vertex(box) for box in boxes}, []
    for box, vertex in vertices.items():
        vertex.view = _shape(box)
        for source in [*box.sources, *filter(None, [box.governor])]:
            edges.append(Edge(vertices[source], vertex, data="flow governs" if source is box.governor else "flow"))
            edges[-1].view = _Route()
    arrows, frames, width, height = [], [], 0.0, 0.0
    for component in Graph(list(vertices.values()), edges).C:
        layout = SugiyamaLayout(component)
        layout.xspace = layout.yspace = GAP
        layout.init_all(roots=[vertex for vertex in component.sV if not vertex.e_in()], inverted_edges=[])
        layout.draw()
        shapes = [vertex.view for vertex in component.sV]
        spans = [shape.xy[0] + side * shape.w / 2 for shape in shapes for side in (-1, 1)]
        spans += [x for edge in component.sE for x, _ in edge.view.points]
        left = width - min(spans)  # unconnected parts stand side by side
        for edge in component.sE:
            # A long edge keeps its lane for the whole height of each layer that it passes.
            first = layout.grx[edge.v[0]].rank
            depths = [
                max(vertex.view.h for vertex in layer)
                for layer in layout.layers[first : layout.grx[edge.v[1]].rank + 1]
            ]
            ends = [
                (x, y + side * h / 2) for (x, y), h in zip(edge.view.points, depths, strict=True) for side in (-1, 1)
            ]
            arrows.append(_arrow(edge.v[0].view, ends[1:-2], edge.v[1].view, left, edge.data))
        for shape in shapes:
            corner = f"{left + shape.xy[0] - shape.w / 2:.0f} {shape.xy[1] - shape.h / 2:.0f}"
            frames.append(f'<g transform="translate({corner})">{shape.content}</g>')
        width, height = left + max(spans) + GAP, max(height, *(shape.xy[1] + shape.h / 2 for shape in shapes))
    width, height = round(width - GAP) + 4, round(height) + 4
    size = f'width="{width}" height="{height}" viewBox="-2 -2 {width} {height}"'
    return (
        f'<svg {size} role="img" aria-label="The kernels, and the data between them">{"".join(arrows + frames)}</svg>'
    )
