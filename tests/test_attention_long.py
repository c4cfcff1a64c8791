"""Attention for language models: what it skips, what it shares, and how its memory grows."""

import tracemalloc

import numpy as np
import pytest
from attention_references import attention, band
from support import assert_same, sample, tensors, weighed

import sporec as ms
from sporec import ops
from sporec.codegen.schedule.loops import walk_steps, writes_of
from sporec.typeinfer import sizes

attend = ops.scaled_dot_product_attention


def operands(queries, keys=None, dtype="float32", size=12):
    shapes = (1, 4, queries, size), *[(1, 2, keys or queries, size)] * 2
    return [sample(shape, dtype, seed) for seed, shape in enumerate(shapes)]


def causal(query, key, value):
    return attend(query, key, value, is_causal=True, scale=0.25, enable_gqa=True)


def banded(query, key, value):
    window = {"sparse_mode": 4, "pre_tokens": 70, "next_tokens": 3}
    return ops.flash_attention_score(query, key, value, 4, scalar_value=0.25, input_layout="BNSD", **window)


def with_statistics(query, key, value):
    return ops.FlashAttentionScore(4, input_layout="BNSD", sparse_mode=2)(query, key, value)


def masked(query, key, value, mask):
    return attend(query, key, value, mask, scale=0.25, enable_gqa=True)


def filled_by_hand(query, key, value, mask):
    key, value = (ops.repeat_interleave(x, 2, 1) for x in (key, value))
    return ops.softmax((query @ key.swapaxes(2, 3) * 0.25).masked_fill(~mask, -1e4)) @ value


def plan_of(function, args):
    return ms.jit(function).compile(tuple(tensors(args)), {}).plan


def skips_keys(compiled, args):
    return any(
        "low, high" in kernel.source for kernel in compiled.compile(tuple(tensors(args)), {}).plan.kernels.values()
    )


@pytest.mark.cpu_only
@pytest.mark.parametrize("symbolic", [False, True])
@pytest.mark.parametrize("function", [causal, banded])
def test_windows(function, symbolic):
    signature = [ms.Tensor(shape=[1, heads, None, 12], dtype=ms.float32) for heads in (4, 2, 2)]
    compiled = ms.jit(function, signature if symbolic else None)
    for queries, keys in [(203, 301), (301, 170), (5, 9)][: 1 + 2 * symbolic]:
        args = operands(queries, keys)
        seen = band(queries, keys) if function is causal else band(queries, keys, keys - queries, 70, 3)
        assert_same(compiled(*tensors(args)), attention(*args, 0.25, seen).astype("float32"))
        assert skips_keys(compiled, args)


def masks_of(length):
    lone = np.zeros((length, length), bool)
    lone[7, -1] = lone[100, 0] = lone[150, 77] = True
    padded = band(length, length) & (np.arange(length) >= 60)
    return [band(length, length), band(length, length, 0, 20, 20), padded, lone, lone & False, ~lone]


@pytest.mark.cpu_only
@pytest.mark.parametrize("kind", ["bool", "added", "filled"])
def test_any_mask_is_looked_at_when_it_runs(kind):
    """A finite penalty hides a key only where the scores are small, and not in a row that it covers whole."""
    function = filled_by_hand if kind == "filled" else masked
    compiled, (query, key, value) = ms.jit(function), operands(201, dtype="float64")
    for seen in masks_of(201):
        for mask in [np.where(seen, 0, fill) for fill in (-np.inf, -1e4, -30.0)] if kind == "added" else [seen]:
            for factor in (1, 1e4):
                args = tensors([query * factor, key, value, mask])
                np.testing.assert_allclose(compiled(*args).asnumpy(), function(*args).asnumpy(), atol=1e-9)
    assert skips_keys(compiled, [query, key, value, mask])


@pytest.mark.parametrize("is_added", [False, True])
def test_hidden_numbers_that_are_not_finite_count_as_they_do_eagerly(is_added):
    seen, compiled = band(201, 201, 0, 50), ms.jit(masked)
    mask = np.where(seen, 0, -np.inf).astype("float32") if is_added else seen
    for at, position, number in [(1, 200, np.nan), (1, 0, np.inf), (2, 200, np.inf), (2, 0, np.nan), (0, 99, np.nan)]:
        args = operands(201)
        args[at][0, 1, position, 11] = number
        assert_same(compiled(*tensors([*args, mask])), masked(*tensors([*args, mask])))


REPEATS = {
    "interleaved": lambda x: ops.repeat_interleave(x, 8, 1),
    "broadcast": lambda x: x[:, :, None].broadcast_to((1, 2, 8, 300, 64)).reshape(1, 16, 300, 64),
    "tiled": lambda x: ops.tile(x.reshape(1, 2, 1, 300, 64), (1, 1, 8, 1, 1)).reshape(1, 16, 300, 64),
}


@pytest.mark.cpu_only
@pytest.mark.parametrize("name", ["operator", *REPEATS])
def test_grouped_heads_are_not_copied(name):
    def function(query, key, value):
        if name == "operator":
            return attend(query, key, value, scale=0.125, enable_gqa=True)
        return ops.softmax(query @ REPEATS[name](key).swapaxes(2, 3) / 8) @ REPEATS[name](value)

    args = sample((1, 16, 30, 64)), sample((1, 2, 300, 64)), sample((1, 2, 300, 64), seed=1)
    assert_same(ms.jit(function)(*tensors(args)), attention(*args, 0.125).astype("float32"))
    assert sum(plan_of(function, args).workspace.values()) < 3 * args[1].nbytes


def test_heads_that_alternate_are_not_taken_for_groups():
    query, key, value = operands(5)
    compiled = ms.jit(lambda q, k, v: attend(q, ops.tile(k, (1, 2, 1, 1)), ops.tile(v, (1, 2, 1, 1)), scale=1.0))
    want = attention(query, np.tile(key, (1, 2, 1, 1)), np.tile(value, (1, 2, 1, 1)))
    assert_same(compiled(*tensors([query, key, value])), want.astype("float32"))


def gradients_of(function, count=3):
    return lambda *args: ms.grad(weighed(function), tuple(range(count)))(*args)


def by_steps(seen):
    """Plain operators, which keep all the scores."""

    def function(query, key, value, shift=0.0):
        key, value = (ops.repeat_interleave(x, 2, 1) for x in (key, value))
        return ops.softmax(ops.where(ms.Tensor(seen), query @ key.swapaxes(2, 3) * 0.25 + shift, -np.inf)) @ value

    return function


@pytest.mark.parametrize("name", ["causal", "banded", "bias", "mask"])
def test_the_gradient_in_blocks(name):
    args, function, seen = operands(530, 600, "float64", 4), causal, band(530, 600)
    if name == "banded":
        function, seen = banded, band(530, 600, 70, 70, 3)
    elif name == "bias":
        function, args = masked, [*args, np.where(seen, sample((530, 600), "float64"), -np.inf)]
    elif name == "mask":
        seen = band(530, 600, -200, 40)  # the first blocks see nothing
        function = lambda *args: masked(*args, ms.Tensor(seen))  # noqa: E731
    want, gradients = gradients_of(by_steps(seen), len(args))(*tensors(args)), gradients_of(function, len(args))
    assert_same(gradients(*tensors(args)), want)
    assert_same(ms.jit(gradients)(*tensors(args)), want)


def test_a_second_derivative_in_blocks():
    args = tensors(operands(520, dtype="float64", size=2))
    want = gradients_of(gradients_of(by_steps(band(520, 520))))(*args)
    assert_same(gradients_of(gradients_of(causal))(*args), want)


def working_bytes(function, args, length):
    """The workspace, and each buffer that is sized at run time: in a loop's last round, and for `length` keys."""
    compiled = ms.jit(function).compile(tuple(tensors(args)), {}, keeps_work=True)
    buffers = {buffer for step in walk_steps(compiled.work.schedule.steps) for buffer in writes_of(step)}
    sized_late = sum(buffer.bytes for buffer in buffers if not isinstance(buffer.bytes, int))
    values = {x: length if x.extent is None else x.extent - 1 for x in sizes.symbols_in(sized_late)}
    return sum(compiled.plan.workspace.values()) + sizes.substitute(sized_late, values)


@pytest.mark.cpu_only
@pytest.mark.parametrize("function", [causal, banded, with_statistics])
@pytest.mark.parametrize("is_gradient", [False, True])
def test_the_workspace_grows_linearly(function, is_gradient):
    function = gradients_of(function) if is_gradient else function
    short, long = (working_bytes(function, operands(length), length) for length in (1024, 4096))
    assert long <= 4.1 * short and long < 4 * 4096 * 4096 * 4 / 2


@pytest.mark.cpu_only
@pytest.mark.parametrize("function", [causal, banded, with_statistics])
def test_eager_memory_grows_linearly(function):
    def peak(length):
        args = tensors(operands(length))
        tracemalloc.start()
        try:
            gradients_of(function)(*args)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2048) < 2.5 * peak(1024)


class Decoder(ms.nn.Cell):
    def __init__(self, capacity, slices):
        super().__init__()
        self.slices = slices
        self.keys = ms.Parameter(np.full((1, 2, capacity, 12), np.nan, "float32"), requires_grad=False)
        self.values = ms.Parameter(np.full((1, 2, capacity, 12), np.nan, "float32"), requires_grad=False)

    def construct(self, query, key, value, position):
        self.keys[:, :, position : position + 1] = key
        self.values[:, :, position : position + 1] = value
        if self.slices:
            filled = self.keys[:, :, : position + 1], self.values[:, :, : position + 1]
            return attend(query, *filled, scale=1.0, enable_gqa=True)
        heads = {"num_heads": 4, "num_key_value_heads": 2, "input_layout": "BNSD"}
        return ops.incre_flash_attention(query, [self.keys], [self.values], None, (position + 1).reshape(1), **heads)


@pytest.mark.parametrize("slices", [False, True])
def test_a_cache_is_written_in_place_and_read_as_far_as_it_is_filled(slices):
    decoder, (query, key, value) = Decoder(4096, slices), operands(300)
    step = ms.jit(lambda *args: decoder(*args), fullgraph=True)
    want = attention(query, key, value, seen=band(300, 300)).astype("float32")
    for at in range(300):
        args = tensors([*(x[:, :, at : at + 1] for x in (query, key, value)), np.array(at)])
        assert_same(step(*args), want[:, :, at : at + 1])
    assert len(step.entries) == 1
    assert working_bytes(lambda *args: decoder(*args), args, 300) < decoder.keys.nbytes / 4
