"""The layered layout of a drawing."""

from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from sporec._core.notebook.layout import lay_out


@st.composite
def graphs(draw):
    sizes = draw(st.lists(st.tuples(st.integers(20, 300), st.integers(20, 90)), min_size=2, max_size=14))
    edges = draw(st.lists(st.sampled_from(list(combinations(range(len(sizes)), 2))), unique=True, max_size=25))
    return sizes, edges


def overlap(first, second):
    """Each is left, top, right and bottom."""
    return all(first[axis] < second[axis + 2] and second[axis] < first[axis + 2] for axis in (0, 1))


@settings(max_examples=150)
@given(graphs())
def test_edges_lead_down_from_node_to_node_and_nothing_covers_a_node(graph):
    sizes, edges = graph
    layout = lay_out(sizes, edges)
    frames = [(x, y, x + width, y + height) for (x, y), (width, height) in zip(layout.corners, sizes, strict=True)]
    assert not any(overlap(*pair) for pair in combinations(frames, 2))
    for left, top, right, bottom in frames:
        assert 0 <= left < right <= layout.width and 0 <= top < bottom <= layout.height
    for (source, target), route in zip(edges, layout.routes, strict=True):
        assert frames[source][0] < route[0][0] < frames[source][2] and route[0][1] == frames[source][3]
        assert frames[target][0] < route[-1][0] < frames[target][2] and route[-1][1] == frames[target][1]
        for (x0, y0), (x1, y1) in pairwise(route):
            assert y0 <= y1 and 0 <= x1 <= layout.width
            assert not any(overlap((min(x0, x1), y0, max(x0, x1), y1), frame) for frame in frames)


def test_a_chain_is_straight_and_so_is_the_edge_that_skips_it():
    layout = lay_out([(100, 20)] * 6, [*pairwise(range(6)), (0, 5)])
    assert len({x for x, _ in layout.corners}) == 1
    assert len({x for x, _ in layout.routes[-1]}) == 2


def test_edges_that_need_not_cross_do_not():
    layout = lay_out([(50, 20)] * 6, [(0, 5), (1, 4), (2, 3)])
    assert all(route[0][0] == route[-1][0] for route in layout.routes)


def test_an_input_stands_just_above_its_first_use():
    layout = lay_out([(50, 20)] * 5, [(0, 2), (2, 3), (3, 4), (1, 4)])
    assert layout.corners[1][1] == layout.corners[3][1]
