"""From `@njit` functions to an object file with plain C entry points. Importing this imports Numba."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import Any

import numba

from sporec.runtime.extending import compiling_for
from sporec.runtime.target import Target, llvm

PIPELINE_RELEASE = "0.68."  # the releases of Numba whose private stages `pipeline` drives

_machine = cache(Target.machine)


def _pipeline(names: Iterable[str]) -> ModuleType:
    if numba.__version__.startswith(PIPELINE_RELEASE):
        from sporec.runtime.cpu import pipeline

        return pipeline
    from sporec.runtime.cpu import public_pipeline

    public_pipeline.promise(names)
    return public_pipeline


@contextmanager
def _without_debug_log() -> Iterator[None]:
    """A program that logs at DEBUG would get thousands of Numba's lines. It can still ask Numba's own logger."""
    logger = logging.getLogger("numba")
    level = logger.level
    try:
        logger.setLevel(level or logging.INFO)
        yield
    finally:
        logger.setLevel(level)


def build_object(functions: Mapping[str, Any], target: Target) -> bytes:
    """Compile `@njit` functions into one object file, which exports each under its key."""
    machine, binding, pipeline = _machine(target), llvm(), _pipeline(functions)
    with compiling_for(target), _without_debug_log():
        texts = [pipeline.lower(name, function.py_func) for name, function in functions.items()]
    whole, *others = (binding.parse_assembly(text) for text in texts)
    for module in (whole, *others):
        module.triple, module.data_layout = target.triple, str(machine.target_data)
    for module in others:
        whole.link_in(module)
    whole.verify()
    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False  # vectors are explicit
    builder = binding.create_pass_builder(machine, tuning)
    pipeline.passes(builder).run(whole, builder)
    code: bytes = machine.emit_object(whole)
    return code
