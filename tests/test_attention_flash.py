"""MindSpore's flash attention operators: their layouts, masks, sparse modes and lengths."""

import numpy as np
import pytest
from attention_references import attention, band
from large_primitives import large_nodes
from support import assert_differentiates, assert_same, sample, tensors

import sporec as ms
from sporec import ops

Q, K, V = sample((2, 6, 5, 4)), sample((2, 2, 8, 4), seed=1), sample((2, 2, 8, 4), seed=2)
HIDDEN, SHIFT = sample((2, 1, 5, 8), "bool"), sample((1, 6, 5, 8))
TRIANGLE = np.triu(np.ones((2048, 2048), "uint8"), 1)
HEADS = {"num_heads": 6, "num_key_value_heads": 2, "scale_value": 0.5, "input_layout": "BNSD"}
LAYOUTS = {
    "BNSD": lambda x: x,
    "BSND": lambda x: x.swapaxes(1, 2),
    "BSH": lambda x: x.swapaxes(1, 2).reshape(len(x), x.shape[2], -1),
    "SBH": lambda x: x.transpose(2, 0, 1, 3).reshape(x.shape[2], len(x), -1),
}
MODES = {
    "no mask": ({"next_tokens": 0}, True),
    "mask in a band": ({"attn_mask": HIDDEN, "pre_tokens": 2, "next_tokens": 1}, ~HIDDEN & band(5, 8, 0, 2, 1)),
    "whole mask": ({"attn_mask": HIDDEN[0, 0].astype("uint8"), "sparse_mode": 1}, ~HIDDEN[0, 0]),
    "left up": ({"attn_mask": TRIANGLE, "sparse_mode": 2}, band(5, 8)),
    "right down": ({"sparse_mode": 3}, band(5, 8, 3)),
    "band": ({"attn_mask": TRIANGLE, "sparse_mode": 4, "pre_tokens": 2, "next_tokens": 1}, band(5, 8, 3, 2, 1)),
}


def called(function, *args, **kwargs):
    return function(*tensors(args), **dict(zip(kwargs, tensors(kwargs.values()), strict=True)))


def assert_gives(want, function, *args, compiled=False, **kwargs):
    for run in [function, ms.jit(lambda *args, **kwargs: function(*args, **kwargs))][: 1 + compiled]:
        assert_same(called(run, *args, **kwargs), want.astype(args[0].dtype))


def spoiled(x, lengths):
    """What lies beyond each sequence's length must not matter."""
    return np.where(np.arange(x.shape[2])[:, None] < np.reshape(lengths, (-1, 1, 1, 1)), x, np.nan).astype(x.dtype)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    lay, heads = LAYOUTS[layout], HEADS | {"input_layout": layout}
    want = attention(Q, K, V, 0.5)
    assert_gives(lay(want), ops.flash_attention_score, *map(lay, (Q, K, V)), 6, scalar_value=0.5, input_layout=layout)
    if layout != "SBH":
        assert_gives(lay(want), ops.prompt_flash_attention, *map(lay, (Q, K, V)), **heads)
        caches = ([ms.Tensor(lay(x))] for x in (K, V))
        assert_gives(lay(want[:, :, :1]), ops.incre_flash_attention, lay(Q[:, :, :1]), *caches, **heads)


@pytest.mark.parametrize("name", MODES)
def test_sparse_modes(name):
    arguments, seen = MODES[name]
    want = attention(Q, K, V, 0.5, seen, SHIFT)
    assert_gives(want, ops.prompt_flash_attention, Q, K, V, pse_shift=SHIFT, **arguments, **HEADS)
    training = {"scalar_value": 0.5, "input_layout": "BNSD", **arguments}
    assert_gives(want, ops.flash_attention_score, Q, K, V, 6, SHIFT, compiled=name == "band", **training)


def test_a_prefix_is_seen_by_all():
    seen = band(5, 8, 3) | (np.arange(8) < np.reshape([6, 3], (2, 1, 1, 1)))
    arguments = {"prefix": [6, 3], "sparse_mode": 5, "input_layout": "BNSD"}
    assert_gives(attention(Q, K, V, seen=seen), ops.flash_attention_score, Q, K, V, 6, **arguments)


@pytest.mark.parametrize("mode", [0, 2, 3])
def test_sequences_end_to_end(mode):
    query, key, value = (x[0].swapaxes(0, 1) for x in (Q, K, V))
    parts = []
    for rows, columns in ((slice(0, 2), slice(0, 5)), (slice(2, 5), slice(5, 8))):
        own = Q[:1, :, rows], K[:1, :, columns], V[:1, :, columns]
        queries, keys = own[0].shape[2], own[1].shape[2]
        parts.append(attention(*own, seen=mode == 0 or band(queries, keys, (keys - queries) * (mode == 3))))
    ends = {"actual_seq_qlen": (2, 5), "actual_seq_kvlen": np.array([5, 8]), "input_layout": "TND"}
    want = np.concatenate(parts, 2)[0].swapaxes(0, 1)
    assert_gives(want, ops.flash_attention_score, query, key, value, 6, sparse_mode=mode, compiled=mode == 3, **ends)


def test_dropout():
    kept = sample((2, 6, 5, 8), "bool")
    bits, arguments = np.packbits(kept, -1, "little"), {"keep_prob": 0.8, "input_layout": "BNSD"}
    assert_gives(attention(Q, K, V, kept=kept / 0.8), ops.flash_attention_score, Q, K, V, 6, None, bits, **arguments)
    ones = np.ones((1, 1, 400, 1), "float32")
    drawn = called(ops.flash_attention_score, ones, ones, ones, 1, **arguments).asnumpy()
    assert abs(drawn.mean() - 1) < 0.01 and abs(drawn.std() - 0.025) < 0.005


@pytest.mark.parametrize(("queries", "keys"), [(5, 8), (300, 900)])
def test_the_class_gives_the_statistics_too(queries, keys):
    query, key, value = sample((1, 2, queries, 4)), sample((1, 1, keys, 4)), sample((1, 1, keys, 4), seed=1)
    operator = ops.FlashAttentionScore(2, scale_value=0.5, input_layout="BNSD", sparse_mode=2)
    scores = np.where(band(queries, keys), query @ key.swapaxes(2, 3) / 2, -np.inf)
    for run in (operator, ms.jit(lambda *args: operator(*args))):
        peak, total, _, result = called(run, query, key, value, None, None, None, TRIANGLE)
        assert_same(peak, scores.max(-1, keepdims=True).repeat(8, -1))
        assert_same(total, np.exp(scores - scores.max(-1, keepdims=True)).sum(-1, keepdims=True).repeat(8, -1))
        assert_same(result, attention(query, key, value, 0.5, band(queries, keys)).astype("float32"))


def test_a_prompt_with_lengths():
    queries, keys = [4, 2], [7, 3]
    seen = np.stack([band(5, 8, k - q) & (np.arange(5)[:, None] < q) for q, k in zip(queries, keys, strict=True)])
    args = Q, spoiled(K, keys), spoiled(V, keys), None, queries, np.array(keys)
    want = attention(Q, K, V, 0.5, seen[:, None])
    assert_gives(want, ops.prompt_flash_attention, *args, compiled=True, sparse_mode=3, **HEADS)


@pytest.mark.parametrize("lengths", [[5], np.array([5], "int32"), (7, 0), np.array([2, 6])], ids=repr)
def test_a_token_with_lengths(lengths):
    query, hidden, shift = Q[:, :, :1], HIDDEN[:, 0, 0], SHIFT[:, :, :1]
    seen = (np.arange(8) < np.reshape(lengths, (-1, 1, 1, 1))) & ~hidden[:, None, None]
    args = query, spoiled(K, lengths), spoiled(V, lengths), hidden, lengths, shift
    want = attention(query, K, V, 0.5, seen, shift)
    assert_gives(want, ops.incre_flash_attention, *args, compiled=isinstance(lengths, np.ndarray), **HEADS)


def test_a_cache_that_is_padded_at_its_end():
    seen = (np.arange(8) >= np.reshape([4, 1], (2, 1, 1, 1))) & (np.arange(8) < 6)
    query, arguments = Q[:, :, :1], {"actual_seq_lengths": [2, 5], "kv_padding_size": np.array([2])}
    assert_gives(attention(query, K, V, 0.5, seen), ops.incre_flash_attention, query, K, V, **arguments, **HEADS)


def test_a_cache_of_int8_pages():
    table, lengths, query = np.array([[3, 0], [2, -1]], "int32"), np.array([7, 3]), Q[:, :, :1]
    pages = [sample((4, 2, 4, 4), "int8", seed) for seed in (0, 1)]
    scale, offset = sample((2, 2, 1, 4)) / 8, sample((2, 2, 1, 4), seed=1)
    key, value = ((x[table].swapaxes(1, 2).reshape(K.shape) + offset[at]) * scale[at] for at, x in enumerate(pages))
    want = attention(query, key, value, 0.5, np.arange(8) < lengths.reshape(2, 1, 1, 1))
    arguments = {"block_table": table, "block_size": 4, "antiquant_scale": scale, "antiquant_offset": offset}
    assert_gives(want, ops.incre_flash_attention, query, *pages, None, lengths, compiled=True, **arguments, **HEADS)


def test_a_result_of_int8():
    scale = np.abs(sample((6, 4))) * 100
    got = called(ops.prompt_flash_attention, Q, K, V, quant_scale2=scale, quant_offset2=np.array([3.0]), **HEADS)
    assert_same(got, np.clip(np.rint(attention(Q, K, V, 0.5) * scale[:, None] + 3), -128, 127).astype("int8"))


def test_sixteen_bits_are_summed_in_float32():
    query, key, value = (x.astype("float16") for x in (Q * 200, K * 200, V))  # the scores would overflow
    assert_gives(attention(query, key, value, 0.5), ops.prompt_flash_attention, query, key, value, **HEADS)


def test_gradients():
    def windowed(query, key, value, shift):
        band = {"sparse_mode": 4, "pre_tokens": 2, "next_tokens": 0}
        return ops.flash_attention_score(query, key, value, 6, shift, input_layout="BNSD", **band)

    assert_differentiates(windowed, Q, K, V, SHIFT, symbolic=False)


def test_each_is_one_node():
    assert large_nodes(lambda q, k, v: ops.prompt_flash_attention(q, k, v, **HEADS), Q, K, V) == {"attention": 1}
    token = large_nodes(lambda q, k, v: ops.incre_flash_attention(q, [k], [v], **HEADS), Q[:, :, :1], K, V)
    assert token == {"attention": 1}


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"deq_scale1": np.ones(1)}, NotImplementedError, "deq_scale1"),
        ({"input_layout": "SBH"}, ValueError, "input_layout"),
        ({"sparse_mode": 5}, ValueError, "sparse_mode"),
        ({"sparse_mode": 2, "attn_mask": HIDDEN}, ValueError, "triangle of side 2048"),
        ({"sparse_mode": 4, "pre_tokens": -2}, ValueError, "leave no key"),
        ({"attn_mask": HIDDEN[..., :7]}, ValueError, "attn_mask does not fit"),
        ({"num_key_value_heads": 3}, ValueError, "key must have 3 heads"),
        ({"num_key_value_heads": 4}, ValueError, "multiple of num_key_value_heads"),
        ({"actual_seq_lengths_kv": [9]}, ValueError, "between 0 and 8"),
        ({"actual_seq_lengths_kv": np.array([3, -1])}, ValueError, "between 0 and 8"),
        ({"actual_seq_lengths": [1, 2, 3]}, ValueError, "one for each of 2 sequences"),
        ({"quant_offset2": np.ones(1)}, ValueError, "needs quant_scale2"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, error, message):
    with pytest.raises(error, match=message):
        called(ops.prompt_flash_attention, Q, K, V, **HEADS | arguments)


def test_compiled_code_checks_a_length():
    token = ms.jit(lambda q, k, v, length: ops.incre_flash_attention(q, [k], [v], None, length, **HEADS))
    with pytest.raises(ValueError, match="between 0 and 8, got 9"):
        called(token, Q[:, :, :1], K, V, np.array([9]))
