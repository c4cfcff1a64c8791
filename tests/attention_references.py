"""Attention in NumPy and float64, for tensors that are (batch, head, position, feature)."""

import numpy as np


def attention(query, key, value, scale=1.0, seen=True, shift=0.0, kept=1.0):
    """`seen` says which keys each query attends to. One that sees none gives zeros."""
    query, key, value = (np.asarray(x, "float64") for x in (query, key, value))
    key, value = (np.repeat(x, query.shape[1] // x.shape[1], 1) for x in (key, value))
    scores = np.where(seen, query @ key.swapaxes(2, 3) * scale + shift, -np.inf)
    grown = np.exp(scores - scores.max(-1, keepdims=True, initial=-1e30))
    return grown / np.maximum(grown.sum(-1, keepdims=True), 1e-30) * kept @ value


def band(queries, keys, shift=0, before=10**9, after=0):
    """Query i sees the keys around i + shift."""
    distance = np.arange(keys) - (np.arange(queries)[:, None] + shift)
    return (-before <= distance) & (distance <= after)
