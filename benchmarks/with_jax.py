"""The workloads under jax.jit."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import jax
import numpy as np
from jax import Array, lax
from jax import numpy as jnp
from workloads import Arrays


def reshape(x: Array, y: Array, z: Array) -> Array:
    return (x + y).reshape(3, 2) + z.reshape(3, 2)


def reduce(x: Array) -> tuple[Array, ...]:
    return x.mean(0), x.mean(1), x.mean(-1), x.mean((0, 1)), x.mean(), x.sum(0), x.sum(2), x.max(0), x.max(2)


def cast(x: Array, y: Array, z: Array) -> tuple[Array, ...]:
    return x.astype("float32"), y.astype("int32"), x.astype("float16"), y.astype("int32"), z.astype("float16")


def max_pool(x: Array) -> Array:
    return lax.reduce_window(x, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")


def gelu(x: Array, gate: Array) -> Array:
    return jax.nn.gelu(x, approximate=True) * gate


def softmax(x: Array) -> Array:
    return jax.nn.softmax(x)


def layer_norm(x: Array, residual: Array, gamma: Array, beta: Array) -> Array:
    return jax.nn.standardize(x + residual, epsilon=1e-5) * gamma + beta


def newton(a: Array) -> Array:
    return lax.while_loop(lambda x: (jnp.abs(x * x - a) / a).max() > 1e-5, lambda x: 0.5 * (x + a / x), a)


def prepare(runner: str, name: str, arrays: Arrays) -> Callable[[], Any]:
    function, inputs = jax.jit(globals()[name]), [jnp.array(array) for array in arrays]

    def call() -> Any:
        result = function(*inputs)
        return [np.asarray(part) for part in result] if type(result) is tuple else np.asarray(result)

    return call
