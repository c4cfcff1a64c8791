"""Bringing the graph of an older bundle up to the present format. Each step works on the JSON, in place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

FORMAT = 2


def _nodes_of(graph: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for node in graph["nodes"]:
        yield node
        for region in node["regions"]:
            yield from _nodes_of(region)


def _from_format_1(graph: dict[str, Any]) -> None:
    """Format 1 has only small primitives, which format 2 still has."""
    for node in _nodes_of(graph):
        attributes = node["attributes"]
        if "complaint" in attributes:
            attributes["error_template"] = attributes.pop("complaint")
        if node["operation"] == "matmul":
            attributes.pop("image", None)  # a hint that the product is a convolution


_STEPS = {1: _from_format_1}


def migrate_graph(graph: dict[str, Any], stored_format: int) -> dict[str, Any]:
    for number in range(stored_format, FORMAT):
        _STEPS[number](graph)
    return graph
