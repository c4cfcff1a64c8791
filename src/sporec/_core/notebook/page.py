"""HTML for a notebook, with no script and nothing to fetch. Text is escaped here, or by Pygments."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from sporec._core.ir.graph import Origin
from sporec._core.notebook.dataflow import Box
from sporec._core.notebook.drawing import draw
from sporec._core.notebook.listing import Listing

MOST_BOXES = 300  # in a drawing

_STYLE = (files("sporec._core.notebook") / "page.css").read_text(encoding="utf-8")


def _highlighted(source: str) -> str:
    return highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True, classprefix="sporec-")).rstrip("\n")


def whole(call: str, summary: str, *parts: str) -> str:
    head = f'<div class="heading"><b><code>{escape(call)}</code></b> <span class="note">{escape(summary)}</span></div>'
    return f'<div class="sporec tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>{head}{"".join(parts)}</div>'


def notes(texts: Sequence[str]) -> str:
    return "".join(f'<div class="notice">{escape(text)}</div>' for text in texts)


def columns(*parts: str) -> str:
    return '<div class="columns">' + "".join(f'<div class="scrolls">{part}</div>' for part in parts if part) + "</div>"


def folded(title: str, content: str) -> str:
    return f'<details><summary>{escape(title)}</summary><div class="scrolls">{content}</div></details>'


def plain(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def python(source: str) -> str:
    return f"<pre>{_highlighted(source)}</pre>"


def _listing(listing: Listing) -> str:
    rows = [f'<div class="note file">{escape(listing.name)} · {escape(listing.file)}</div>']
    codes = _highlighted("\n".join(line.text for line in listing.lines)).split("\n")
    for line, code in zip(listing.lines, codes, strict=False):
        types = "".join(
            f'<span class="type">{escape(expression)} <b>{escape(kind)}</b></span>' for expression, kind in line.types
        )
        indent = len(line.text) - len(line.text.lstrip())
        below = f'<div class="types" style="margin-left:{indent}ch">{types}</div>' if types else ""
        rows.append(f'<span class="note number">{line.number}</span><div><pre>{code}</pre>{below}</div>')
    return f'<div class="listing">{"".join(rows)}</div>'


def listings(every: Sequence[Listing]) -> str:
    return "".join(map(_listing, every))


def graph(boxes: list[Box]) -> str:
    cut = notes([f"The first {MOST_BOXES} of {len(boxes)} steps are drawn."] if len(boxes) > MOST_BOXES else [])
    return cut + draw(boxes[:MOST_BOXES]) if boxes else ""


def timings(headings: Sequence[str], rows: Sequence[tuple[list[str], float, list[Origin]]]) -> str:
    """A row has a cell for each heading, its share of the time, and the user's lines."""
    body = ["".join(f"<th>{escape(heading)}</th>" for heading in headings)]
    for (time, *figures, name), share, lines in rows:
        source = "".join(
            f'<pre><span class="note">{escape(line.place)}</span>  {_highlighted(line.text.strip())}</pre>'
            for line in lines
        )
        cells = [
            f'{escape(time)}<div class="bar" style="width:{share:.0%}"></div>',
            *map(escape, figures),
            f"<b><code>{escape(name)}</code></b>{source}",
        ]
        body.append("".join(f"<td>{cell}</td>" for cell in cells))
    return '<div class="scrolls"><table>' + "".join(f"<tr>{row}</tr>" for row in body) + "</table></div>"
