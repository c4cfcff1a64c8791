"""A transposed convolution as one product for all places within a stride, and as one for each."""

import pytest
from support import assert_same, open_sizes, sample, tensors

import sporec as ms
from sporec import ops
from sporec._ops.decompositions import convolution


def whole(shape, seed=0):
    """Small whole numbers, whose sums of products are exact in any order."""
    return (sample(shape, "int8", seed) // 3).astype("float32")


@pytest.mark.parametrize("most_wasted", [0, 1 << 60])
@pytest.mark.parametrize(
    ("window", "stride", "padding", "dilation"),
    [((3, 3), 2, 1, 1), ((1, 1), 2, 0, 1), ((5, 2), (3, 2), (2, 1), 1), ((3, 3), (2, 1), 3, 2), ((4, 7), (1, 4), 1, 1)],
)
def test_phases(monkeypatch, most_wasted, window, stride, padding, dilation):
    monkeypatch.setattr(convolution, "MOST_WASTED", most_wasted)
    arrays = whole((2, 3, 5, 6 + bool(most_wasted))), whole((3, 16, *window), 1)  # a plan of its own for each way

    def function(x, w):
        return ops.conv_transpose2d(x, w, stride=stride, padding=padding, dilation=dilation)

    for signature in (None, [*open_sizes(arrays[:1]), None]):
        assert_same(ms.jit(function, signature)(*tensors(arrays)), function(*tensors(arrays)), exact=True)


def test_a_large_one_multiplies_by_no_padding():
    x, w = tensors([whole((4, 64, 14, 14)), whole((64, 64, 3, 3))])
    profile = ms.profile(lambda x, w: ops.conv_transpose2d(x, w, stride=2, padding=1, output_padding=1), x, w)
    assert sum(kernel.flops for kernel in profile.kernels) == 2 * x.size * 64 * 9
