"""Products read 16-bit, 8-bit and 4-bit weights as narrow as they are."""

import gc

import numpy as np
import pytest
from support import assert_same, open_sizes, sample, tensors

import sporec as ms
from sporec import ops
from sporec._core.jit.function import as_compiled
from sporec._core.tensors import prepared

GROUP = 16


def parameter(values, dtype=None):
    return ms.Parameter(ms.Tensor(values, dtype), requires_grad=False)


def any_bits(shape, dtype):
    limits = np.iinfo(dtype)
    return parameter(np.random.default_rng(0).integers(limits.min, limits.max, shape, dtype, endpoint=True))


def scales(*shape, dtype=None):
    return parameter(np.abs(sample(shape)) / 100, dtype)


def half(dtype):
    def make(outputs, inputs):
        weight = parameter(sample((outputs, inputs)), dtype)
        return lambda: weight

    return make


def by_channel(outputs, inputs):
    weight, scale = any_bits((outputs, inputs), np.int8), scales(outputs, 1)
    return lambda: weight.astype(ms.float32) * scale


def by_tensor(outputs, inputs):
    weight = any_bits((inputs, outputs), np.int8)
    return lambda: (weight.astype(ms.float32) / 127).T


def rounded_to_bfloat16(outputs, inputs):
    weight, scale = any_bits((outputs, inputs), np.int8), scales(outputs, dtype=ms.bfloat16)
    return lambda: scale[:, None] * weight.astype(ms.bfloat16)


def by_group_with_zero_points(outputs, inputs):
    weight = any_bits((outputs, inputs), np.uint8)
    scale = scales(outputs, inputs // GROUP, 1, dtype=ms.float16)
    zero = any_bits((outputs, inputs // GROUP, 1), np.uint8)
    return lambda: ((weight.reshape(outputs, -1, GROUP).float() - zero.float()) * scale).reshape(outputs, inputs)


def repeated_scales(outputs, inputs):
    weight, scale = any_bits((outputs, inputs), np.int8), scales(outputs, inputs // GROUP)
    return lambda: weight * ops.repeat_interleave(scale, GROUP, 1)


def nibbles_with_an_offset(outputs, inputs):
    pairs, scale = any_bits((outputs, inputs // 2), np.uint8), scales(outputs, inputs // GROUP, 1)

    def weight():
        values = ops.stack([pairs & 15, pairs >> 4], -1).reshape(outputs, -1, GROUP)
        return ((values.float() - 8) * scale).reshape(outputs, inputs)

    return weight


def signed_nibbles(outputs, inputs):
    pairs, scale = any_bits((outputs, inputs // 2), np.int8), scales(outputs, 1)

    def weight():
        low = pairs & 15
        return ops.cat([ops.where(low > 7, low - 16, low), pairs >> 4], 1).float() * scale

    return weight


def eight_in_a_word(outputs, inputs):
    words, scale = any_bits((outputs, inputs // 8, 1), np.int32), scales(outputs, 1)
    shifts = parameter(np.arange(0, 32, 4, dtype=np.int32))
    return lambda: (((words >> shifts) & 15) - 8).reshape(outputs, inputs).float() * scale


def five_bits(outputs, inputs):
    values = any_bits((outputs, inputs), np.uint8)
    return lambda: ((values & 15) + (values >> 7)).float()


# Each with the bits of a weight.
FORMS = {
    "bfloat16": (half(ms.bfloat16), 16),
    "float16": (half(ms.float16), 16),
    **{form.__name__: (form, 8) for form in (by_channel, by_tensor, rounded_to_bfloat16, repeated_scales, five_bits)},
    "by_group_with_zero_points": (by_group_with_zero_points, 8),
    **{form.__name__: (form, 4) for form in (nibbles_with_an_offset, signed_nibbles, eight_in_a_word)},
}


def assert_multiplies(weight, rows, is_open=False):
    wide = weight().float().asnumpy().astype(np.float64)
    x = sample((rows, wide.shape[1]))
    compiled = ms.jit(lambda x: ops.relu(ops.dense(x, weight()) + 1), open_sizes([x]) if is_open else None)
    error = compiled(ms.Tensor(x)).asnumpy() - np.maximum(x @ wide.T + 1, 0)
    assert (np.abs(error) <= 1e-6 * (np.abs(x) @ np.abs(wide.T) + 1)).all()
    return compiled


def packed_bytes():
    gc.collect()
    return sum(copy.size for copy in prepared._copies.values())


@pytest.mark.cpu_only
@pytest.mark.parametrize("name", FORMS)
def test_one_narrow_copy_serves_a_token_and_a_prompt(name):
    (form, bits), outputs, inputs = FORMS[name], 128, 96
    weight, before = form(outputs, inputs), packed_bytes()
    compiled = [assert_multiplies(weight, rows) for rows in (1, 29)]
    kept = packed_bytes() - before
    scale_bytes = 2 * 4 * outputs * inputs // GROUP * ("group" in name)
    scale_bytes += 4 * outputs * inputs // GROUP * (name in ("repeated_scales", "nibbles_with_an_offset"))
    assert 0 <= kept - outputs * inputs * bits // 8 - scale_bytes <= 4 * outputs
    del compiled


@pytest.mark.cpu_only
def test_a_gated_layer_stays_narrow_although_it_looks_like_attention():
    gate, up, down = (parameter(sample((64, 64), seed=seed) / 8, ms.bfloat16) for seed in range(3))

    def function(x):
        return ops.dense(ops.silu(ops.dense(x, gate)) * ops.dense(x, up), down)

    compiled, x, before = ms.jit(function), ms.Tensor(sample((9, 64))), packed_bytes()
    assert_same(compiled(x), function(x))
    assert packed_bytes() - before == 3 * gate.nbytes


@pytest.mark.parametrize("rows", [1, 2, 5, 8, 200])
@pytest.mark.parametrize("name", ["bfloat16", "nibbles_with_an_offset"])
def test_rows_and_ragged_columns(name, rows):
    assert_multiplies(FORMS[name][0](75, 48), rows)


@pytest.mark.parametrize("name", ["float16", "signed_nibbles"])
def test_each_processor_and_open_sizes(each_cpu, name):
    weight = FORMS[name][0](37, 50)
    assert_multiplies(weight, 1)
    assert_multiplies(weight, 7, is_open=True)


@pytest.mark.parametrize("rows", [1, 9])
@pytest.mark.parametrize("group", [None, 100])
def test_a_long_sum_does_not_drift(rows, group):
    depth = 300_000
    values = parameter(np.ones((3, depth), np.int8))
    scale = parameter(np.full((3, depth // (group or depth), 1), 0.1, np.float32))
    compiled = ms.jit(lambda x: ops.dense(x, (values.reshape(3, scale.shape[1], -1) * scale).reshape(3, depth)))
    np.testing.assert_allclose(compiled(ops.ones((rows, depth))).asnumpy(), 0.1 * depth, rtol=5e-5)


@pytest.mark.parametrize("left", [(3, 1, 20), (2, 3, 11, 20), (7, 20)])
def test_a_batch_of_matrices(left):
    experts, scale = any_bits((3, 20, 40), np.int8), scales(3, 1, 40)

    def function(x):
        return x @ (experts * scale)

    x = ms.Tensor(sample(left))
    assert_same(ms.jit(function)(x), function(x))


@pytest.mark.parametrize("rows", [1, 12])
def test_a_left_side_that_is_a_view_of_halves(rows):
    weight = parameter(sample((30, 24)), ms.bfloat16)

    def function(heads):
        return ops.dense(heads.swapaxes(0, 1).reshape(rows, 24), weight)

    for dtype in (ms.float32, ms.bfloat16):
        heads = ms.Tensor(sample((3, rows, 8)), dtype)
        assert_same(ms.jit(function)(heads), function(heads))


@pytest.mark.cpu_only
def test_weights_that_are_arguments_are_not_stored_wide_for_one_row():
    def function(x, weight, scale, zero):
        return ops.dense(x, (weight.float() - zero) / scale)

    args = tensors([sample((1, 200)), sample((300, 200), "int8"), sample((300, 1)) + 9, sample((300, 1))])
    assert_same(ms.jit(function)(*args), function(*args))
    assert sum(as_compiled(ms.jit(function)).compile(tuple(args), {}).plan.workspace.values()) < 300 * 200


@pytest.mark.parametrize("depth", [2, 7, 33])
def test_a_depth_that_does_not_divide_into_streams(depth):
    for rows in (1, 6):
        assert_multiplies(by_channel(40, depth), rows)


@pytest.mark.cpu_only
@pytest.mark.parametrize("rows", [1, 8])
def test_scales_that_change_at_every_call_leave_the_weights_packed(rows):
    pairs, table = any_bits((64, 16), np.uint8), ms.Tensor(sample((5, 64, 2, 1)))

    def function(x, choice):
        values = ops.stack([pairs & 15, pairs >> 4], -1).reshape(64, 2, GROUP)
        for _ in range(choice.sum()):
            x = ops.dense(x, (values * table[choice]).reshape(64, 32))[:, :32] / 50
        return ops.dense(x, (values * table[choice]).reshape(64, 32))

    compiled, x, before = ms.jit(function), ms.Tensor(sample((rows, 32))), packed_bytes()
    for choice in map(ms.Tensor, (2, 0, 1)):
        np.testing.assert_allclose(compiled(x, choice).asnumpy(), function(x, choice).asnumpy(), atol=1e-3)
        table *= -1
    assert packed_bytes() - before == pairs.nbytes


@pytest.mark.cpu_only
def test_one_weight_that_is_read_in_two_ways():
    weight, scale = any_bits((32, 32), np.int8), ms.Tensor(0.5)

    def function(x):
        return x @ (weight * scale), x @ (weight.T * scale), x @ (weight[::-1] * scale)

    x = ms.Tensor(sample((2, 32), "int8"), ms.float32)
    assert_same(ms.jit(function)(x), function(x), exact=True)


@pytest.mark.cpu_only
@pytest.mark.parametrize("rows", [1, 13])
def test_integer_products_are_exact(rows):
    weight, x = any_bits((64, 5000), np.int8), ms.Tensor(any_bits((rows, 5000), np.int8))
    compiled, before = ms.jit(lambda x: x.int() @ weight.int().T), packed_bytes()
    assert_same(compiled(x), x.asnumpy().astype(np.int32) @ weight.asnumpy().astype(np.int32).T)
    assert packed_bytes() - before == weight.nbytes


def test_a_part_that_is_chosen_at_run_time_is_never_stale():
    experts = any_bits((4, 16, 32), np.int8)

    def function(x, choice):
        scaled = experts[0].float() * experts[choice, 0]
        return x @ experts.float()[choice], x @ experts[choice].float(), x @ scaled

    compiled, x = ms.jit(function), ms.Tensor(sample((1, 16), "int8"), ms.float32)
    for choice in (0, 1, 2, 3, 1, *map(ms.Tensor, (2, 0, 3))):
        assert_same(compiled(x, choice), function(x, choice), exact=True)


@pytest.mark.parametrize("rows", [1, 9])
def test_scales_and_zero_points_that_are_looked_up(rows):
    weight, scale, zero = any_bits((40, 32), np.int8), scales(5, 2, 1), scales(5, 1, 1)
    classes = ms.Tensor(np.arange(40) * 7 % 5)

    def function(x):
        return ops.dense(x, ((weight.reshape(40, 2, GROUP) - zero[classes]) * scale[classes]).reshape(40, 32))

    x = ms.Tensor(sample((rows, 32)))
    assert_same(ms.jit(function)(x), function(x))


def test_new_weights_and_scales_are_seen():
    weight, scale = any_bits((40, 24), np.int8), scales(40, 1)

    def function(x):
        return ops.dense(x, weight * scale)

    compiled, x = ms.jit(function), ms.Tensor(sample((1, 24)))
    for changed in (weight, scale, weight):
        assert_same(compiled(x), function(x))
        changed[3] = changed[5] * 2
    assert_same(compiled(x), function(x))


def test_a_table_that_is_also_looked_up_returned_or_used_in_a_loop():
    table, scale = any_bits((40, 24), np.int8), scales(40, 1)

    def tied(words):
        wide = table * scale
        return ops.dense(wide[words], wide)

    def returned(words):
        wide = table * scale
        return ops.dense(wide[words], wide), wide

    def looped(words):
        x = table[words] * 0.01
        while x.abs().sum() > 1e-3:
            x = ops.dense(x, table * scale)[:, :24] * 0.01
        return x

    words = ms.Tensor([3, 39])
    for function in (tied, returned, looped):
        assert_same(ms.jit(function)(words), function(words))


def test_infinities_and_nans_stay_in_their_columns():
    values = sample((35, 16))
    values[2, 3], values[34, 0] = np.inf, np.nan
    weight = parameter(values, ms.bfloat16)
    for rows in (1, 8):
        x = ms.Tensor(sample((rows, 16)))
        assert_same(ms.jit(lambda x: ops.dense(x, weight))(x), ops.dense(x, weight))


def test_a_bundle_keeps_the_result(tmp_path):
    weight, x = nibbles_with_an_offset(40, 32), ms.Tensor(sample((1, 32)))
    ms.export(lambda x: ops.dense(x, weight()), x, file_name=str(tmp_path / "net"), file_format="SPX")
    assert_same(ms.load(str(tmp_path / "net.spx"))(x), ops.dense(x, weight()))
