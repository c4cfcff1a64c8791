"""Multi-head attention."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.initializers import initializer
from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.shaping import concat, padded, reshape, split, swapaxes
from sporec._ops.linalg.matmuls import dense
from sporec._ops.math.reductions import mean
from sporec._ops.nn.attention_steps import attend
from sporec._ops.operands import as_tensor, dims, expanded, positive_ints
from sporec.errors import ShapeError
from sporec.nn._layers import Dense
from sporec.nn.cell import Cell
from sporec.typeinfer import dtypes
from sporec.typeinfer.dtypes import DType, float32
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.rules.attention import AttentionOptions, summed_in
from sporec.typeinfer.shapes import Shape


def _require_shape(x: Tensor, shape: Shape, name: str) -> None:
    error_template = f"{name} must have the shape {{}}, got {{}}", shape, x._type
    require().equal(x.ndim, len(shape), *error_template)
    for mine, wanted in zip(dims(x), shape, strict=True):
        require().equal(mine, wanted, *error_template)


def _as_kept(mask: Tensor, dtype: DType) -> Tensor:
    """Here True hides a key, but for the primitive it keeps one. A float is added to the score in both."""
    if mask.dtype is not dtypes.bool_ and not mask.dtype.is_float:
        raise TypeError(f"a mask must hold bools or floats, got {mask._type}")
    return as_tensor(mask, dtype) if mask.dtype.is_float else ~mask


class MultiheadAttention(Cell):
    """softmax(q @ k.T / sqrt(head size)) @ v for each head, between projections of the inputs and of the result."""

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        has_bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        dtype: DType = float32,
    ) -> None:
        super().__init__()
        if positive_ints(embed_dim, 1, "embed_dim")[0] % positive_ints(num_heads, 1, "num_heads")[0]:
            raise ValueError(f"an embed_dim of {embed_dim} does not divide into {num_heads} heads")
        self.embed_dim = embed_dim
        self.num_heads = num_heads
        self.head_dim = embed_dim // num_heads
        self.kdim = embed_dim if kdim is None else kdim
        self.vdim = embed_dim if vdim is None else vdim
        self.dropout = dropout
        self.add_zero_attn = add_zero_attn
        self.batch_first = batch_first

        def parameter(wanted: bool, init: str, *shape: int) -> Parameter | None:
            return Parameter(initializer(init, shape, dtype)) if wanted else None

        packed = self.kdim == self.vdim == embed_dim
        self.q_proj_weight = parameter(not packed, "xavier_uniform", embed_dim, embed_dim)
        self.k_proj_weight = parameter(not packed, "xavier_uniform", embed_dim, self.kdim)
        self.v_proj_weight = parameter(not packed, "xavier_uniform", embed_dim, self.vdim)
        self.in_proj_weight = parameter(packed, "xavier_uniform", 3 * embed_dim, embed_dim)
        self.in_proj_bias = parameter(has_bias, "zeros", 3 * embed_dim)
        self.bias_k = parameter(add_bias_kv, "xavier_normal", 1, 1, embed_dim)
        self.bias_v = parameter(add_bias_kv, "xavier_normal", 1, 1, embed_dim)
        self.out_proj = Dense(embed_dim, embed_dim, has_bias=has_bias, dtype=dtype)

    def _projected(self, query: Tensor, key: Tensor, value: Tensor) -> tuple[Tensor, ...]:
        size, packed = self.embed_dim, self.in_proj_weight
        if packed is not None and query is key is value:  # one product serves all three
            return split(dense(query, packed, self.in_proj_bias), size, -1)
        separate: Any = self.q_proj_weight, self.k_proj_weight, self.v_proj_weight
        biases = (None,) * 3 if self.in_proj_bias is None else split(self.in_proj_bias, size)
        return tuple(map(dense, (query, key, value), separate if packed is None else split(packed, size), biases))

    def _heads(self, x: Tensor, appended: Tensor | None = None) -> Tensor:
        """A projection as (batch, head, position, feature)."""
        x = x[None] if x.ndim == 2 else x if self.batch_first else swapaxes(x, 0, 1)
        if appended is not None:
            x = concat([x, expanded(as_tensor(appended, x.dtype), (dims(x)[0], 1, self.embed_dim))], 1)
        return swapaxes(reshape(x, (*dims(x)[:2], self.num_heads, self.head_dim)), 1, 2)

    def construct(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
    ) -> tuple[Tensor, ...]:
        if query.ndim not in (2, 3) or key.ndim != query.ndim:
            raise ShapeError(f"query and key must both have 2 or 3 dimensions, got {query._type} and {key._type}")
        _require_shape(value, (*dims(key)[:-1], self.vdim), "value")
        q, k, v = self._projected(query, key, value)
        q = self._heads(q)
        k = self._heads(k, self.bias_k)
        v = self._heads(v, self.bias_v)
        if self.add_zero_attn:
            k, v = (padded(x, [(0, 1), (0, 0)], 0) for x in (k, v))
        batch, heads, queries, _ = dims(q)
        batched = query.ndim == 3
        require().equal(dims(k)[0], batch, "the batches of query {} and key {} differ", query._type, key._type)
        appended = (self.bias_k is not None) + self.add_zero_attn
        keys = dims(k)[2] - appended

        masks = []
        if attn_mask is not None:
            each_head = attn_mask.ndim == 3
            _require_shape(attn_mask, (batch * heads, queries, keys) if each_head else (queries, keys), "attn_mask")
            masks.append(reshape(attn_mask, (batch, heads, queries, keys)) if each_head else attn_mask)
        if key_padding_mask is not None:
            _require_shape(key_padding_mask, (batch, keys) if batched else (keys,), "key_padding_mask")
            masks.append(reshape(key_padding_mask, (batch, 1, 1, keys)))
        score_dtype = promote([q.dtype, k.dtype])
        dtype = promote([score_dtype, v.dtype])
        options = AttentionOptions(score_dtype, weight_dtype=score_dtype, dtype=summed_in(dtype))
        scale = as_tensor(self.head_dim**-0.5, score_dtype)
        # The appended keys are never hidden.
        masks = [_as_kept(padded(mask, [(0, appended)], 0), score_dtype) for mask in masks]
        mixed, weights = attend(q, k, v, scale, masks, options, self.dropout, self.training, need_weights)

        mixed = reshape(swapaxes(as_tensor(mixed, dtype), 1, 2), (batch, queries, self.embed_dim))
        output = self.out_proj(mixed[0] if not batched else mixed if self.batch_first else swapaxes(mixed, 0, 1))
        if weights is None:
            return (output,)
        weights = mean(weights, 1) if average_attn_weights else weights
        return output, weights if batched else weights[0]
