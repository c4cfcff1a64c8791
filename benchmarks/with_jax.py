"""The workloads under jax.jit."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import numpy as np
from jax import Array, lax
from jax import numpy as jnp
from models import BATCHES, MODELS, MOMENTUM, TRAINING, Model, Training, random_weight
from networks import Networks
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


class JaxNetworks(Networks):
    relu, relu6, tanh, gelu, arange = map(staticmethod, (jax.nn.relu, jax.nn.relu6, jnp.tanh, jax.nn.gelu, jnp.arange))

    def linear(self, x: Array, weight: Array, bias: Array | float = 0.0) -> Array:
        return jnp.matmul(x, weight.T) + bias

    def convolve(self, x: Array, kernel: Array, stride: int, padding: int, groups: int) -> Array:
        return lax.conv_general_dilated(x, kernel, (stride,) * 2, [(padding,) * 2] * 2, feature_group_count=groups)

    def batch_norm(self, x: Array, mean: Array, variance: Array, gamma: Array, beta: Array) -> Array:
        scale = gamma / np.sqrt(variance + 1e-5)
        return x * scale[:, None, None] + (beta - mean * scale)[:, None, None]

    def max_pool(self, x: Array, size: int) -> Array:
        margins = [(0, 0), (0, 0), (size % 2,) * 2, (size % 2,) * 2]
        return lax.reduce_window(x, -jnp.inf, lax.max, (1, 1, size, size), (1, 1, 2, 2), margins)

    def normalise(self, x: Array, gamma: Array, beta: Array, epsilon: float) -> Array:
        return jax.nn.standardize(x, epsilon=epsilon) * gamma + beta

    def attend(self, query: Array, key: Array, value: Array, penalty: Array | None) -> Array:
        scores = query @ key.swapaxes(2, 3) * query.shape[3] ** -0.5
        return jax.nn.softmax(scores if penalty is None else scores + penalty) @ value

    def take(self, table: Array, rows: Array) -> Array:
        return jnp.take(table, rows, axis=0, mode="clip")

    def store(self, cache: Array, position: Array, row: Array) -> Array:
        return lax.dynamic_update_slice_in_dim(cache, row, position, 1)

    def fold(self, step: Callable[[Array, Array], Array], steps: Array) -> Array:
        return lax.scan(lambda state, x: (step(state, x), None), jnp.zeros_like(steps[0]), steps)[0]


def _prepare_model(model: Model, arrays: Arrays) -> Callable[[], Any]:
    inputs, caches = [jnp.array(array) for array in arrays], [jnp.array(array) for array in model.caches()]
    network = getattr(JaxNetworks(random_weight), model.network)  # the weights become constants of the trace
    function = jax.jit(network, donate_argnums=range(len(inputs), len(inputs) + len(caches)))

    def call() -> Any:
        result = function(*inputs, *caches)
        if caches:
            result, *caches[:] = result
        return np.asarray(result)

    return call


class JaxTraining(JaxNetworks):
    def batch_norm(self, x: Array, mean: Array, variance: Array, gamma: Array, beta: Array) -> Array:
        """It keeps no running statistics, which spares it a little work."""
        return jax.nn.standardize(x, (0, 2, 3), epsilon=1e-5) * gamma[:, None, None] + beta[:, None, None]


def _prepare_training(model: Training, arrays: Arrays) -> Callable[[], Any]:
    inputs, weights, rate = [jnp.array(array) for array in arrays], {}, model.rate
    batches = itertools.cycle(zip(inputs[:BATCHES], inputs[BATCHES:], strict=True))
    finding = JaxTraining(lambda name, shape: weights.setdefault(name, random_weight(name, shape)))
    jax.eval_shape(getattr(finding, model.network), inputs[0])

    def loss_of(weights: dict[str, Array], x: Array, labels: Array) -> Array:
        scores = getattr(JaxTraining(lambda name, shape: weights[name]), model.network)(x)
        return -jnp.take_along_axis(jax.nn.log_softmax(scores), labels[:, None], 1).mean()

    @partial(jax.jit, donate_argnums=0)
    def train(state: Any, x: Array, labels: Array) -> Any:
        weights, first, second, count = state
        loss, slopes = jax.value_and_grad(loss_of)(weights, x, labels)
        if model.optimizer == "Momentum":
            first = jax.tree.map(lambda m, g: MOMENTUM * m + g, first, slopes)
            return loss, (jax.tree.map(lambda w, m: w - rate * m, weights, first), first, second, count)
        first = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, first, slopes)
        second = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, second, slopes)
        length, scale = rate / (1 - 0.9**count), lax.rsqrt(1 - 0.999**count)
        weights = jax.tree.map(lambda w, m, v: w - length * m / (jnp.sqrt(v) * scale + 1e-8), weights, first, second)
        return loss, (weights, first, second, count + 1)

    second = jax.tree.map(jnp.zeros_like, weights) if model.optimizer == "Adam" else None
    state = jax.tree.map(jnp.array, weights), jax.tree.map(jnp.zeros_like, weights), second, jnp.float32(1)

    def step() -> Any:
        nonlocal state
        loss, state = train(state, *next(batches))
        return np.asarray(loss)

    return step


def prepare(runner: str, name: str, arrays: Arrays) -> Callable[[], Any]:
    if name in TRAINING:
        return _prepare_training(TRAINING[name], arrays)
    if name in MODELS:
        return _prepare_model(MODELS[name], arrays)
    function, inputs = jax.jit(globals()[name]), [jnp.array(array) for array in arrays]

    def call() -> Any:
        result = function(*inputs)
        return [np.asarray(part) for part in result] if type(result) is tuple else np.asarray(result)

    return call
