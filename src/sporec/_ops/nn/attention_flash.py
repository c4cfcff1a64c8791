"""MindSpore's three flash attention operators. Each brings its layout and its masks to the attention primitive.

Their masks hide a key where they are true or not zero. The softmax and the sums are always taken in float32 or better,
which serves either value of `inner_precise`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sporec._core.checks import check_int, check_number, one_of, unsupported
from sporec._core.tensors.number import kind_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import iota, zeros
from sporec._ops.array.indexing import gather
from sporec._ops.array.shaping import concat, copy, reshape, sliced, swapaxes, transpose
from sporec._ops.math.arithmetic import maximum, where
from sporec._ops.nn import attention_windows as windows
from sporec._ops.nn.attention_statistics import row_statistics
from sporec._ops.nn.attention_steps import attend, mix, weigh
from sporec._ops.nn.attention_windows import UNLIMITED, Window, lengths_of
from sporec._ops.nn.dropouts import _under_packed_mask
from sporec._ops.operands import as_tensor, dims, expanded, require_shape
from sporec._ops.registry import operator, operator_class
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import bool_, float32, int8
from sporec.typeinfer.rules.attention import AttentionOptions, summed_in
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Dim

COMPRESSED_SIDE = 2048  # of the triangle that stands for a mask of any size
STATISTIC_COPIES = 8  # of each row's maximum and sum, in FlashAttentionScore's results

# The axes of each layout, once H is split into N and D, and T has become a batch of one.
_AXES = {"BSH": "BSND", "BNSD": "BNSD", "SBH": "SBND", "BSND": "BSND", "TND": "BSND"}


def _by_head(name: str, x: Tensor, layout: str, heads: int | None = None, size: Dim | None = None) -> Tensor:
    """As (batch, head, position, feature). Either the number of heads or their size is given."""
    if not isinstance(x, Tensor):
        raise TypeError(f"{name} must be a Tensor, got {type(x).__name__}")
    if x.ndim != len(layout):
        raise ShapeError(f"{name} must have the layout {layout}, got {x._type}")
    if layout.endswith("H"):
        *lead, hidden = dims(x)
        known = heads or size or 1
        require().zero(hidden % known, f"the last axis of {name} must be a multiple of {{}}, got {{}}", known, x._type)
        x = reshape(x, (*lead, known, hidden // known) if heads else (*lead, hidden // known, known))
    x = transpose(x[None] if layout == "TND" else x, list(map(_AXES[layout].index, "BNSD")))
    if heads:
        require().equal(dims(x)[1], heads, f"{name} must have {{}} heads, got {{}}", heads, dims(x)[1])
    return x


def _in_layout(x: Tensor, layout: str) -> Tensor:
    x = transpose(x, list(map("BNSD".index, _AXES[layout])))
    if layout.endswith("H"):
        return reshape(x, (*dims(x)[:2], sizes.product(dims(x)[2:])))
    return x[0] if layout == "TND" else x


class _Operands(NamedTuple):
    """Each is (batch, head, position, feature)."""

    query: Tensor
    key: Tensor
    value: Tensor

    @property
    def scores(self) -> Shape:
        return *dims(self.query)[:3], dims(self.key)[2]

    @property
    def options(self) -> AttentionOptions:
        wide, is_grouped = summed_in(self.query.dtype), dims(self.key)[1] != dims(self.query)[1]
        return AttentionOptions(wide, wide, wide, is_grouped=is_grouped)

    def checked(self) -> _Operands:
        types = [x._type for x in self]
        if not self.query.dtype.is_float or any(x.dtype is not self.query.dtype for x in self):
            raise DTypeError("query, key and value must be floats of one dtype, got {}, {} and {}".format(*types))
        batch, _, _, size = dims(self.query)
        key = require_shape(self.key, (batch, *dims(self.key)[1:3], size), "key, by batch and head,")
        value = require_shape(self.value, (*dims(key)[:3], dims(self.value)[3]), "value, by batch and head,")
        return _Operands(self.query, key, value)

    def factor(self, name: str, scale: Any) -> Tensor:
        if kind_of(scale) not in (int, float):
            raise TypeError(f"{name} must be a number, got {type(scale).__name__}")
        return as_tensor(scale, self.options.score_dtype)

    def attended(self, scale: Tensor, masks: Sequence[Tensor], dropout_p: float = 0.0) -> Tensor:
        return attend(*self, scale, masks, self.options, dropout_p)[0]

    def filled(self, window: Window, longest: Dim) -> _Operands:
        """Keys and values up to `longest`. What lies outside the window may be anything, even NaN."""
        key, value = (sliced(x, 2, 0, longest) for x in self[1:])
        position = iota(longest)[:, None]
        value = value if window.start is None else where(window.start <= position, value, 0)
        value = value if window.stop is None else where(position < window.stop, value, 0)
        return _Operands(self.query, key, value)


def _over_scores(name: str, x: Tensor, scores: Shape) -> Tensor:
    """The part of a mask or a shift of four dimensions that lies over the scores. It may be longer than they are."""
    message = f"{name} does not fit scores of the shape {{}}, got {{}}", scores, x._type
    require().equal(x.ndim, 4, *message)
    for axis in (0, 1):
        require().stretches(dims(x)[axis], scores[axis], *message)
    for axis in (2, 3):
        if axis == 3 or dims(x)[axis] != 1:
            require().at_least(dims(x)[axis], scores[axis], *message)
            x = sliced(x, axis, 0, scores[axis])
    return x


def _shifts(name: str, shift: Tensor | None, operands: _Operands) -> list[Tensor]:
    if shift is None:
        return []
    if not isinstance(shift, Tensor) or not shift.dtype.is_float:
        raise TypeError(f"{name} must be a Tensor of floats, got {getattr(shift, '_type', type(shift).__name__)}")
    return [as_tensor(_over_scores(name, shift, operands.scores), operands.options.score_dtype)]


def _kept(mask: Tensor | None, mode: int, scores: Shape, by_batch: bool = False) -> list[Tensor]:
    """`attn_mask` as the primitive takes it. With `by_batch`, the first of two axes is the batch."""
    if mask is None:
        return []
    if not isinstance(mask, Tensor):
        raise TypeError(f"attn_mask must be a Tensor, got {type(mask).__name__}")
    if not 2 <= mask.ndim <= 4:
        raise ShapeError(f"attn_mask must have two to four dimensions, got {mask._type}")
    if mode in windows.COMPRESSED_MODES:  # it is a triangle by definition, and the mode says where that lies
        message = f"with sparse_mode={mode}, attn_mask must be the triangle of side {COMPRESSED_SIDE}, got {{}}"
        for side in dims(mask)[-2:]:
            require().equal(side, COMPRESSED_SIDE, message, mask._type)
        return []
    if mask.ndim < 4:
        mask = mask[:, None] if mask.ndim == 3 else mask[:, None, None] if by_batch else mask[None, None]
    mask = _over_scores("attn_mask", mask, scores)
    return [~mask if mask.dtype is bool_ else mask == 0]


def _mode(sparse_mode: int, last: int, attn_mask: Tensor | None, pre_tokens: int, next_tokens: int) -> int:
    one_of("sparse_mode", check_int("sparse_mode", sparse_mode, 0), *range(last + 1))
    check_int("pre_tokens", pre_tokens, -UNLIMITED), check_int("next_tokens", next_tokens, -UNLIMITED)
    mode = windows.ALL_MASK if sparse_mode == windows.DEFAULT_MASK and attn_mask is None else sparse_mode
    windows.check_band(mode, pre_tokens, next_tokens)
    return mode


def _finished(result: Tensor, query: Tensor, layout: str, scale: Tensor | None, offset: Tensor | None) -> Tensor:
    """In the query's layout and dtype; or with `quant_scale2`, as int8."""
    if scale is None:
        if offset is not None:
            raise ValueError("quant_offset2 needs quant_scale2")
        return as_tensor(_in_layout(result, layout), query.dtype)
    _, heads, _, size = dims(result)

    def by_channel(x: Tensor) -> Tensor:
        return reshape(as_tensor(x, result.dtype), () if x._type.size == 1 else (heads, 1, size))

    steps = result * by_channel(scale) + (0 if offset is None else by_channel(offset))
    return as_tensor(_in_layout(steps.round().clip(-128, 127), layout), int8)


def _key_heads(num_heads: int, num_key_value_heads: int, inner_precise: int) -> int:
    one_of("inner_precise", check_int("inner_precise", inner_precise, 0), 0, 1)
    heads, key_heads = check_int("num_heads", num_heads), check_int("num_key_value_heads", num_key_value_heads, 0)
    if key_heads and heads % key_heads:
        raise ValueError(f"num_heads must be a multiple of num_key_value_heads, got {heads} and {key_heads}")
    return key_heads or heads


@operator(as_method=False)
def prompt_flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    actual_seq_lengths: Any = None,
    actual_seq_lengths_kv: Any = None,
    pse_shift: Tensor | None = None,
    deq_scale1: None = None,
    quant_scale1: None = None,
    deq_scale2: None = None,
    quant_scale2: Tensor | None = None,
    quant_offset2: Tensor | None = None,
    num_heads: int = 1,
    scale_value: float = 1.0,
    pre_tokens: int = UNLIMITED,
    next_tokens: int = 0,
    input_layout: str = "BSH",
    num_key_value_heads: int = 0,
    sparse_mode: int = 0,
    inner_precise: int = 1,
) -> Tensor:
    """Attention for a whole prompt. Keys beyond their length are not read, and queries beyond theirs give zeros.

    Sparse mode 0 takes `attn_mask`, if there is one, within `pre_tokens` and `next_tokens`; and 1 takes it whole.
    2 is causal from the first key, 3 is causal up to the last, and 4 is a band around that diagonal.
    """
    unsupported(deq_scale1=deq_scale1, quant_scale1=quant_scale1, deq_scale2=deq_scale2)
    layout = one_of("input_layout", input_layout, "BSH", "BNSD", "BSND")
    key_heads = _key_heads(num_heads, num_key_value_heads, inner_precise)
    mode = _mode(sparse_mode, windows.BAND, attn_mask, pre_tokens, next_tokens)
    operands = _Operands(
        _by_head("query", query, layout, num_heads),
        _by_head("key", key, layout, key_heads),
        _by_head("value", value, layout, key_heads),
    ).checked()
    batch, _, queries, capacity = operands.scores
    query_lengths = lengths_of("actual_seq_lengths", actual_seq_lengths, batch, queries)
    key_lengths = lengths_of("actual_seq_lengths_kv", actual_seq_lengths_kv, batch, capacity)
    written = Window(stop=key_lengths.each) if key_lengths.may_differ else Window()
    operands = operands.filled(written, key_lengths.longest)

    position, surplus = iota(queries)[:, None], key_lengths.each - query_lengths.each
    window = windows.sparse_window(mode, position, surplus, pre_tokens, next_tokens).within(written)
    if actual_seq_lengths is not None:
        window = window.within(Window(stop=where(position < query_lengths.each, key_lengths.each, 0)))
    masks = _shifts("pse_shift", pse_shift, operands) + _kept(attn_mask, mode, operands.scores)
    result = operands.attended(operands.factor("scale_value", scale_value), masks + window.masks(key_lengths.longest))
    return _finished(result, query, layout, quant_scale2, quant_offset2)


def _joined(name: str, parts: Any) -> Tensor:
    """A cache is one tensor, or one for each sequence."""
    if not isinstance(parts, tuple | list):
        return parts  # type: ignore[no-any-return]
    if not parts:
        raise ValueError(f"{name} must hold at least one Tensor")
    return parts[0] if len(parts) == 1 else concat(parts)


def _from_pages(pages: Tensor, table: Tensor, block_size: int, longest: Dim) -> Tensor:
    """The sequences that a table spells in pages, which are (page, head, position, feature)."""
    _, heads, length, size = dims(pages)
    require().equal(length, block_size, "block_size is {}, but a page holds {} positions", block_size, length)
    used = sliced(table, 1, 0, sizes.ceildiv(longest, block_size))
    by_head = swapaxes(gather(pages, maximum(used, 0), 0), 1, 2)  # a short sequence may mark its spare entries with -1
    return reshape(by_head, (dims(used)[0], heads, dims(used)[1] * block_size, size))


def _dequantized(x: Tensor, which: int, scale: Tensor, offset: Tensor | None, query: Tensor) -> Tensor:
    """`which` is 0 for the keys, and 1 for the values."""
    if x.dtype is not int8:
        raise DTypeError(f"with antiquant_scale, key and value must be int8, got {x._type}")

    def own(pair: Tensor) -> Tensor:
        shape = (2,) if pair._type.size == 2 else (2, dims(x)[1], 1, dims(x)[3])
        return as_tensor(reshape(pair, shape)[which], query.dtype)

    return (as_tensor(x, query.dtype) + (0 if offset is None else own(offset))) * own(scale)


@operator(as_method=False)
def incre_flash_attention(
    query: Tensor,
    key: Sequence[Tensor] | Tensor,
    value: Sequence[Tensor] | Tensor,
    attn_mask: Tensor | None = None,
    actual_seq_lengths: Any = None,
    pse_shift: Tensor | None = None,
    dequant_scale1: None = None,
    quant_scale1: None = None,
    dequant_scale2: None = None,
    quant_scale2: Tensor | None = None,
    quant_offset2: Tensor | None = None,
    antiquant_scale: Tensor | None = None,
    antiquant_offset: Tensor | None = None,
    block_table: Tensor | None = None,
    num_heads: int = 1,
    input_layout: str = "BSH",
    scale_value: float = 1.0,
    num_key_value_heads: int = 0,
    block_size: int = 0,
    inner_precise: int = 1,
    kv_padding_size: Tensor | None = None,
) -> Tensor:
    """Attention for one new token of each sequence, over a cache that is read only up to `actual_seq_lengths`.

    With `block_table` the cache is pages of `block_size` positions, and with `antiquant_scale` it is int8.
    With `kv_padding_size`, each sequence ends so many positions before the end of the cache.
    """
    unsupported(dequant_scale1=dequant_scale1, quant_scale1=quant_scale1, dequant_scale2=dequant_scale2)
    layout = one_of("input_layout", input_layout, "BSH", "BNSD", "BSND")
    key_heads = _key_heads(num_heads, num_key_value_heads, inner_precise)
    queries = _by_head("query", query, layout, num_heads)
    batch, _, rows, _ = dims(queries)
    require().equal(rows, 1, "incre_flash_attention takes one position of each sequence, got {}", query._type)
    caches = []
    for name, parts in (("key", key), ("value", value)):
        cache = _joined(name, parts)
        is_flat = block_table is not None and getattr(cache, "ndim", 0) == 3  # pages may be so in any layout
        caches.append(_by_head(name, cache, "BSH" if is_flat else layout, key_heads))

    if block_table is None:
        lengths = lengths_of("actual_seq_lengths", actual_seq_lengths, batch, dims(caches[0])[2])
    else:
        if actual_seq_lengths is None or kv_padding_size is not None:
            raise ValueError("block_table needs actual_seq_lengths, and cannot go with kv_padding_size")
        table = require_shape(block_table, (batch, dims(block_table)[-1]), "block_table")
        capacity = dims(table)[1] * check_int("block_size", block_size)
        lengths = lengths_of("actual_seq_lengths", actual_seq_lengths, batch, capacity)
        caches = [_from_pages(pages, table, block_size, lengths.longest) for pages in caches]
    if antiquant_scale is not None:
        caches = [_dequantized(x, at, antiquant_scale, antiquant_offset, query) for at, x in enumerate(caches)]
    elif antiquant_offset is not None:
        raise ValueError("antiquant_offset needs antiquant_scale")

    operands = _Operands(queries, *caches).checked()
    written, longest = Window(stop=lengths.each) if lengths.may_differ else Window(), lengths.longest
    if kv_padding_size is not None and actual_seq_lengths is not None:
        longest, padding = operands.scores[3], reshape(windows.integers("kv_padding_size", kv_padding_size), ())
        stop = windows.size_as_tensor(longest) - maximum(padding, 0)
        written = Window(stop - lengths.each, where(stop < lengths.each, 0, stop))
    operands = operands.filled(written, longest)
    masks = _shifts("pse_shift", pse_shift, operands) + _kept(attn_mask, windows.ALL_MASK, operands.scores, True)
    result = operands.attended(operands.factor("scale_value", scale_value), masks + written.masks(longest))
    return _finished(result, query, layout, quant_scale2, quant_offset2)


@operator_class("FlashAttentionScore")
def _flash_attention_score(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    real_shift: Tensor | None = None,
    drop_mask: Tensor | None = None,
    padding_mask: None = None,
    attn_mask: Tensor | None = None,
    prefix: Any = None,
    actual_seq_qlen: Any = None,
    actual_seq_kvlen: Any = None,
    *,
    head_num: int,
    keep_prob: float = 1.0,
    scale_value: float = 1.0,
    pre_tokens: int = UNLIMITED,
    next_tokens: int = UNLIMITED,
    inner_precise: int = 0,
    input_layout: str = "BSH",
    sparse_mode: int = 0,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The softmax's maximum and sum for each row, a placeholder, and the result of `flash_attention_score`."""
    optional = real_shift, padding_mask, attn_mask, prefix, actual_seq_qlen, actual_seq_kvlen
    settings = pre_tokens, next_tokens, inner_precise, input_layout, sparse_mode
    operands, masks = _for_training(query, key, value, head_num, *optional, *settings)
    scale = operands.factor("scale_value", scale_value)
    result = _finished(_with_dropout(operands, scale, masks, keep_prob, drop_mask), query, input_layout, None, None)
    pairs = as_tensor(row_statistics(operands.query, operands.key, scale, masks, operands.options), float32)
    copies = [copy(expanded(pairs[..., at : at + 1], (*dims(pairs)[:3], STATISTIC_COPIES))) for at in (0, 1)]
    peak, total = (_in_layout(x, "TND") if input_layout == "TND" else x for x in copies)
    return peak, total, zeros((1,), query.dtype), result


@operator(as_method=False)
def flash_attention_score(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    head_num: int,
    real_shift: Tensor | None = None,
    drop_mask: Tensor | None = None,
    padding_mask: None = None,
    attn_mask: Tensor | None = None,
    prefix: Any = None,
    actual_seq_qlen: Any = None,
    actual_seq_kvlen: Any = None,
    keep_prob: float = 1.0,
    scalar_value: float = 1.0,
    pre_tokens: int = UNLIMITED,
    next_tokens: int = UNLIMITED,
    inner_precise: int = 0,
    input_layout: str = "BSH",
    sparse_mode: int = 0,
) -> Tensor:
    """Attention for training: dropout(softmax(masked(query @ key.T * scalar_value + real_shift))) @ value.

    The sparse modes are those of `prompt_flash_attention`, and 5, where each query also sees the first `prefix` keys.
    In the layout TND the sequences lie end to end, and `actual_seq_qlen` and `actual_seq_kvlen` say where each ends.
    """
    optional = real_shift, padding_mask, attn_mask, prefix, actual_seq_qlen, actual_seq_kvlen
    settings = pre_tokens, next_tokens, inner_precise, input_layout, sparse_mode
    operands, masks = _for_training(query, key, value, head_num, *optional, *settings)
    result = _with_dropout(operands, operands.factor("scalar_value", scalar_value), masks, keep_prob, drop_mask)
    return _finished(result, query, input_layout, None, None)


def _for_training(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    head_num: int,
    real_shift: Tensor | None,
    padding_mask: None,
    attn_mask: Tensor | None,
    prefix: Any,
    query_ends: Any,
    key_ends: Any,
    pre_tokens: int,
    next_tokens: int,
    inner_precise: int,
    input_layout: str,
    sparse_mode: int,
) -> tuple[_Operands, list[Tensor]]:
    """The operands and the masks of `flash_attention_score`."""
    unsupported(padding_mask=padding_mask)
    one_of("inner_precise", check_int("inner_precise", inner_precise, 0), 0, 1)
    layout = one_of("input_layout", input_layout, *_AXES)
    mode = _mode(sparse_mode, windows.PREFIX, attn_mask, pre_tokens, next_tokens)
    if (prefix is not None) != (mode == windows.PREFIX):
        raise ValueError(f"prefix and sparse_mode={windows.PREFIX} need each other, got sparse_mode={sparse_mode}")
    if any((ends is not None) != (layout == "TND") for ends in (query_ends, key_ends)):
        raise ValueError(f"actual_seq_qlen, actual_seq_kvlen and the layout TND need each other, got {layout}")
    queries = _by_head("query", query, layout, check_int("head_num", head_num))
    size = dims(queries)[3]
    keys, values = _by_head("key", key, layout, size=size), _by_head("value", value, layout, size=size)
    operands = _Operands(queries, keys, values).checked()
    batch, _, rows, columns = operands.scores

    if layout == "TND":
        if real_shift is not None or prefix is not None or not (attn_mask is None or mode in windows.COMPRESSED_MODES):
            raise NotImplementedError("the layout TND is not supported with real_shift, prefix or a whole attn_mask")
        window = windows.packed_window(mode, query_ends, key_ends, rows, columns, pre_tokens, next_tokens)
    else:
        surplus = windows.size_as_tensor(columns - rows)
        window = windows.sparse_window(mode, iota(rows)[:, None], surplus, pre_tokens, next_tokens)
    if prefix is not None and window.stop is not None:
        window = Window(stop=maximum(window.stop, lengths_of("prefix", prefix, batch, columns).each))
    masks = _shifts("real_shift", real_shift, operands) + _kept(attn_mask, mode, operands.scores)
    return operands, masks + window.masks(columns)


def _with_dropout(
    operands: _Operands, scale: Tensor, masks: Sequence[Tensor], keep_prob: float, drop_mask: Tensor | None
) -> Tensor:
    """Without a `drop_mask`, which has a bit for each weight, the bits are drawn here."""
    if check_number("keep_prob", keep_prob, 0, 1) == 0:
        raise ValueError("keep_prob must be above 0")
    if drop_mask is None:
        return operands.attended(scale, masks, 1 - keep_prob)
    if keep_prob == 1:
        raise ValueError("drop_mask needs a keep_prob below 1")
    (query, key, value), (*lead, columns) = operands, operands.scores
    require().zero(columns % 8, "drop_mask needs a multiple of 8 keys, got {}", columns)
    bits = require_shape(drop_mask, (*lead, columns // 8), "drop_mask")
    weights = _under_packed_mask(weigh(query, key, scale, masks, operands.options).weights, bits, keep_prob)
    return mix(weights, value, operands.options)
