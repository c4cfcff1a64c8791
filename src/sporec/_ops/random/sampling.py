"""Choosing at random: permutations, weighted choices and the samplers of candidate classes."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import check_bool, check_int
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import full, iota
from sporec._ops.array.indexing import combine_at
from sporec._ops.array.shaping import padded, reshape, stack
from sporec._ops.array.sorting import order_of, taken
from sporec._ops.math.arithmetic import minimum, stop_gradient, where
from sporec._ops.math.elementary import exp, expm1, log, log1p
from sporec._ops.math.reductions import amax, reduce
from sporec._ops.math.scans import running
from sporec._ops.operands import as_dim, as_shape, as_tensor, dims
from sporec._ops.random.distributions import Seed, dtype_of, integers
from sporec._ops.random.streams import (
    drawing,
    fresh_state,
    open_uniform,
    ordering_keys,
    random_bits,
    stream_for,
    unit_uniform,
)
from sporec._ops.registry import operator, operator_class
from sporec._ops.requirements import check_all
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import as_dtype, bool_, float32, float64, int32, int64, uint64
from sporec.typeinfer.sizes import Dim


def permutation(size: Dim, stream: Tensor) -> Tensor:
    return order_of(ordering_keys((size,), stream))


@operator(as_method=False)
def randperm(n: Any, seed: Seed = 0, offset: int = 0, dtype: Any = int64) -> Tensor:
    """The numbers below `n`, in an order that `seed` and `offset` fix. With the seed -1 each call gives another."""
    if isinstance(seed, int) and check_int("seed", seed, -1) != -1:
        stream = fresh_state((seed, check_int("offset", offset, 0)))
    else:
        stream = stream_for(None if seed == -1 else seed, offset)
    return as_tensor(permutation(as_shape(n)[0], stream), as_dtype(dtype))


@operator_class("RandpermV2")
def _randperm(n: Any, *, seed: int = 0, offset: int = 0, dtype: Any = int64) -> Tensor:
    """The numbers below `n`, in an order that `seed` and `offset` fix."""
    return randperm(n, seed, offset, dtype)


@operator_class("Randperm")
def _padded_permutation(n: Tensor, *, max_length: int = 1, pad: int = -1, dtype: Any = int32) -> Tensor:
    """The numbers below `n` in random order, and then `pad` up to `max_length`."""
    count = reshape(n, ())
    places = iota(check_int("max_length", max_length))
    check_all((count >= 0) & (count <= max_length), RuntimeError, f"n must lie between 0 and {max_length}")
    order = order_of(where(places < count, unit_uniform(dims(places), float64), 1))
    return as_tensor(where(places < count, order, pad), dtype_of("integer", dtype, int32))


@operator(as_method=False)
def shuffle(x: Tensor, seed: Seed = None) -> Tensor:
    """The input, with its first axis in random order."""
    return taken(x, permutation(dims(x)[0], stream_for(seed))) if x.ndim else Tensor(x)


@drawing("RandomShuffle")
def _shuffle(x: Tensor, *, seed: int = 0, seed2: int = 0) -> Tensor:
    """The input, with its first axis in random order."""
    return taken(x, permutation(dims(x)[0], stream_for(seed, seed2))) if x.ndim else Tensor(x)


def chosen(weights: Tensor, count: Any, replacement: bool, stream: Tensor) -> Tensor:
    """`count` int64 positions on the last axis, each drawn in proportion to its weight."""
    if not weights.dtype.is_float:
        raise DTypeError(f"the weights of a choice must be floats, got {weights._type}")
    if weights.ndim not in (1, 2):
        raise ShapeError(f"the weights of a choice need 1 or 2 dimensions, got {weights._type}")
    count = as_dim(count)
    wide = as_tensor(stop_gradient(weights), float64)
    require().at_least(count, 1, "the number of samples must be positive, got {}", count)
    total = reduce("sum", wide, -1, True)
    check_all(
        (wide >= 0) & (total > 0) & (total < float("inf")),
        ValueError,
        "weights must be finite, not negative, not all 0",
    )
    if not check_bool("replacement", replacement):  # a race of exponential clocks
        require().at_least(dims(wide)[-1], count, "cannot draw {} different places from {}", count, weights._type)
        waits = -log(open_uniform(dims(wide), float64, stream))
        return order_of(log(wide) - log(waits), -1, True, count)  # as a quotient, a tiny weight could tie with zero
    totals = running("sum", wide / total, -1)  # a mark below a subnormal total could round up to it
    marks = unit_uniform((*dims(wide)[:-1], count), float64, stream) * totals[..., -1:]
    return reduce("sum", totals[..., None, :-1] <= marks[..., None], -1, False, int64)


@operator()
def multinomial(input: Tensor, num_samples: int, replacement: bool = True, seed: Seed = None) -> Tensor:
    """For each row, int32 positions that are drawn in proportion to its values."""
    return as_tensor(chosen(input, num_samples, replacement, stream_for(seed)), int32)


@drawing("Multinomial")
def _multinomial(x: Tensor, num_samples: int, *, seed: int = 0, seed2: int = 0, dtype: Any = int32) -> Tensor:
    """For each row, positions that are drawn in proportion to its values."""
    return as_tensor(chosen(x, num_samples, True, stream_for(seed, seed2)), dtype_of("integer", dtype, int32))


@operator(as_method=False)
def multinomial_with_replacement(
    x: Tensor, seed: Any, offset: Any, numsamples: int, replacement: bool = False
) -> Tensor:
    """`multinomial` in int64, with the draws that `seed` and `offset` fix, unless the seed is -1."""
    first, second = as_tensor(seed, int64), as_tensor(offset, int64)
    stream = fresh_state(0) * as_tensor(2 * first + 1, uint64) + fresh_state(1) * as_tensor(second, uint64)
    fresh = as_tensor(random_bits(()), uint64) * as_tensor(first == -1, uint64)
    return chosen(x, numsamples, replacement, reshape(stream + fresh, ()))


@operator_class("MultinomialWithReplacement")
def _with_replacement(x: Tensor, seed: Any, offset: Any, *, numsamples: int, replacement: bool = False) -> Tensor:
    """`multinomial` in int64, with the draws that `seed` and `offset` fix."""
    return multinomial_with_replacement(x, seed, offset, numsamples, replacement)


@operator()
def random_categorical(logits: Tensor, num_sample: int, seed: Seed = 0, dtype: Any = int64) -> Tensor:
    """For each row, classes that are drawn from its softmax."""
    if logits.ndim != 2:
        raise ShapeError(f"the logits need 2 dimensions, got {logits._type}")
    wide = as_tensor(logits, float64) if logits.dtype.is_float else logits
    weights = exp(wide - amax(wide, -1, True))
    return as_tensor(chosen(weights, num_sample, True, stream_for(seed)), dtype_of("integer", dtype, int64))


@operator_class("RandomCategorical")
def _random_categorical(logits: Tensor, num_sample: int, seed: int = 0, *, dtype: Any = int64) -> Tensor:
    """For each row, classes that are drawn from its softmax."""
    return random_categorical(logits, num_sample, seed, dtype)


@operator(as_method=False)
def choice_with_mask(input_x: Tensor, count: int = 256, seed: Seed = None, seed2: int = 0) -> tuple[Tensor, Tensor]:
    """The indices of `count` of the true places, padded with zeros; and which of those rows are in use."""
    if input_x.dtype is not bool_:
        raise DTypeError(f"a mask must hold bools, got {input_x._type}")
    if not input_x.ndim:
        raise ShapeError("a mask needs at least one dimension")
    mask = padded(reshape(input_x, [input_x._type.size]), [(0, check_int("count", count))], False)
    places = order_of(where(mask, unit_uniform(dims(mask), float64, stream_for(seed, seed2)), 1), count=count)
    used = taken(mask, places)
    indices = list[Tensor]()
    for size in reversed(dims(input_x)):
        divisor = from_dim(sizes.maximum(size, 1))
        places, indices = places // divisor, [places % divisor, *indices]
    return as_tensor(where(used[:, None], stack(indices, 1), 0), int32), used


@drawing("RandomChoiceWithMask")
def _choice_with_mask(input_x: Tensor, *, count: int = 256, seed: int = 0, seed2: int = 0) -> tuple[Tensor, Tensor]:
    """The indices of `count` of the true places, padded with zeros; and which of those rows are in use."""
    return choice_with_mask(input_x, count, seed, seed2)


def _check_candidates(classes: Tensor, num_true: int, num_sampled: int, unique: bool, range_max: int) -> None:
    if not classes.dtype.is_integer:
        raise DTypeError(f"true_classes must be integers, got {classes._type}")
    if classes.ndim != 2:
        raise ShapeError(f"true_classes needs 2 dimensions, got {classes._type}")
    require().equal(
        dims(classes)[1], check_int("num_true", num_true), "{} does not have num_true columns", classes._type
    )
    if check_int("num_sampled", num_sampled) > check_int("range_max", range_max) and check_bool("unique", unique):
        raise ValueError(f"cannot draw {num_sampled} different classes from {range_max}")


@operator(as_method=False)
def uniform_candidate_sampler(
    true_classes: Tensor,
    num_true: int,
    num_sampled: int,
    unique: bool,
    range_max: int,
    seed: int = 0,
    remove_accidental_hits: bool = False,
) -> tuple[Tensor, Tensor, Tensor]:
    """Classes below `range_max`, and how often each true and each drawn class is expected among them."""
    _check_candidates(true_classes, num_true, num_sampled, unique, range_max)
    hits = full(range_max + 1, 0, dtype=int64)  # the last place takes the true classes that are out of range
    if remove_accidental_hits:  # they come last, and so are drawn only if too few others are left
        combine_at(hits, where(true_classes < 0, range_max, minimum(true_classes, range_max)), 1)
    if unique:
        drawn = order_of(unit_uniform((range_max,), float64, stream_for(seed)) + hits[:-1], count=num_sampled)
    elif remove_accidental_hits:
        others = reduce("sum", 1 - hits[:-1], 0, False)
        ranks = integers(0, where(others > 0, others, range_max), (num_sampled,), int64, stream_for(seed))
        drawn = taken(order_of(hits[:-1]), ranks)
    else:
        drawn = integers(0, range_max, (num_sampled,), int64, stream_for(seed))
    expected = num_sampled / range_max
    return as_tensor(drawn, true_classes.dtype), full(dims(true_classes), expected), full(num_sampled, expected)


@drawing("UniformCandidateSampler")
def _uniform_candidates(
    true_classes: Tensor,
    *,
    num_true: int,
    num_sampled: int,
    unique: bool,
    range_max: int,
    seed: int = 0,
    remove_accidental_hits: bool = False,
) -> tuple[Tensor, Tensor, Tensor]:
    """Classes below `range_max`, and how often each true and each drawn class is expected among them."""
    return uniform_candidate_sampler(
        true_classes, num_true, num_sampled, unique, range_max, seed, remove_accidental_hits
    )


@operator(as_method=False)
def log_uniform_candidate_sampler(
    true_classes: Tensor,
    num_true: int = 1,
    num_sampled: int = 5,
    unique: bool = True,
    range_max: int = 5,
    seed: int = 0,
) -> tuple[Tensor, Tensor, Tensor]:
    """Classes drawn by Zipf's law, and how often each true and each drawn class is expected among them."""
    _check_candidates(true_classes, num_true, num_sampled, unique, range_max)
    span = math.log1p(range_max)
    stream = stream_for(seed)

    def chance(classes: Tensor) -> Tensor:
        return log1p(1 / (as_tensor(classes, float64) + 1)) / span

    if not unique:
        drawn = minimum(as_tensor(expm1(unit_uniform((num_sampled,), float64, stream) * span), int64), range_max - 1)
        true, own = (chance(x) * num_sampled for x in (true_classes, drawn))
    else:  # a class is drawn if its exponential clock rings before the first of those that are left out
        clocks = -log(open_uniform((range_max,), float64, stream)) / chance(iota(range_max))
        clocks = padded(clocks, [(0, 1)], math.inf)
        order = order_of(clocks, count=num_sampled + 1)
        drawn = order[:-1]
        limit = taken(clocks, order[-1])
        true, own = (-expm1(-chance(x) * limit) for x in (true_classes, drawn))
    return Tensor(drawn), as_tensor(true, float32), as_tensor(own, float32)


@drawing("LogUniformCandidateSampler")
def _log_uniform_candidates(
    true_classes: Tensor,
    *,
    num_true: int = 1,
    num_sampled: int = 5,
    unique: bool = True,
    range_max: int = 5,
    seed: int = 0,
) -> tuple[Tensor, Tensor, Tensor]:
    """Classes drawn by Zipf's law, and how often each true and each drawn class is expected among them."""
    return log_uniform_candidate_sampler(true_classes, num_true, num_sampled, unique, range_max, seed)
