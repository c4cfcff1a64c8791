"""What is known about code that the front end does not follow: its effects, and the types of its results."""

from __future__ import annotations

import builtins
import dis
import itertools
import operator
import random
import sys
import time
from collections import ChainMap, UserDict, UserList
from collections.abc import Sequence
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from sporec.errors import CompileError
from sporec.frontend.guards import CONTAINERS, Guards, cell_contents, is_users, package_of
from sporec.frontend.source.definitions import nested_code

# What these compute depends on their arguments alone, so they may run once, at compile time.
PURE_PACKAGES = frozenset(
    "sporec numpy builtins math cmath operator _operator functools _functools itertools collections"
    " _collections copy dataclasses enum typing types string re numbers fractions decimal statistics"
    " bisect _bisect heapq _heapq".split()
)
MUTATORS = frozenset(
    "append appendleft extend extendleft insert pop popleft popitem remove clear sort reverse rotate update setdefault"
    " add discard fill put resize __setitem__ __delitem__".split()
)
_RARE_MUTATORS = frozenset(
    "move_to_end subtract difference_update intersection_update symmetric_difference_update partition byteswap setfield"
    " setflags __iadd__ __isub__ __imul__ __ior__ __iand__ __ixor__".split()
)
CLOCKS = (time.time, time.time_ns, time.perf_counter, time.perf_counter_ns, time.monotonic, time.process_time)
_IMPURE_BUILTINS = frozenset("breakpoint print input open exec eval globals locals setattr delattr".split())
IMPURE_IN_NUMPY = frozenset(
    "load loadtxt genfromtxt fromfile fromregex memmap save savez savez_compressed savetxt tofile dump"
    " seterr set_printoptions".split()
)
_WRITE_TO_FIRST = frozenset(
    "copyto put place putmask fill_diagonal put_along_axis at heappush heappop heapify heapreplace heappushpop insort"
    " insort_left insort_right".split()
)
_CALL_BACK = frozenset("map filter sorted sort min max reduce defaultdict".split())
_DRAWS = frozenset(
    "random uniform gauss normalvariate expovariate randint randrange rand randn random_sample normal standard_normal"
    " integers binomial poisson exponential beta gamma laplace lognormal".split()
)
# The type of what these give follows from the type of their first argument, and the values of the others.
_TYPED_BY_FIRST = frozenset(
    "asnumpy numpy tolist item astype copy array asarray ascontiguousarray reshape ravel flatten transpose squeeze"
    " expand_dims swapaxes flip roll tile pad sort argsort cumsum cumprod sum prod mean std var median min max amin"
    " amax argmin argmax all any round around diff trace diag tril triu inv pinv det norm cholesky getitem T"
    " zeros_like ones_like nan_to_num concatenate stack vstack hstack float16 float32 float64 int32 int64".split()
)
# The type of what these give follows from the types of their arguments.
_TYPED_BY_ALL = frozenset(
    "add sub mul truediv floordiv mod neg pos abs invert and or xor and_ or_ lt le gt ge eq ne matmul dot outer"
    " clip solve convolve interp".split()
)


def name_of(function: Any) -> str:
    return getattr(function, "__name__", type(function).__name__)


def owner_of(function: Any) -> Any:
    """The object of a built-in method, or None."""
    owner = getattr(function, "__self__", None)
    return None if isinstance(owner, ModuleType) else owner


def touches_the_world(function: Any) -> bool:
    """Whether this is one of NumPy's few functions that use files or settings."""
    is_numpys = package_of(function) == "numpy" or isinstance(owner_of(function), np.ndarray | np.generic)
    return is_numpys and name_of(function) in IMPURE_IN_NUMPY


def generator_of(function: Any, args: Sequence[Any]) -> Any:
    """The random generator, if this call draws from one, and the type of its result is the same every time."""
    if name_of(function) not in _DRAWS:
        return None
    owner = owner_of(function) or (args[0] if args else None)
    return owner if type(owner) in (random.Random, np.random.RandomState, np.random.Generator) else None


def keeps_its_type(function: Any, args: Sequence[Any], varying: Sequence[bool]) -> bool:
    """Whether a call gives one dtype and shape, whatever values the `varying` ones among its arguments have."""
    name = name_of(function).strip("_")
    has_array = any(isinstance(arg, np.ndarray | np.generic) for arg in args)
    if isinstance(function, np.ufunc) or package_of(function) == "math":
        return True
    if name in _TYPED_BY_ALL or name == "pow" or (name == "where" and len(args) == 3):
        return has_array and not any(isinstance(arg, str | bytes) for arg in args)
    return name in _TYPED_BY_FIRST and function not in (min, max) and not any(varying[1:])


def changes_its_argument(function: Any) -> bool:
    name = name_of(function)
    in_place = package_of(function) == "_operator" and name.startswith("i") and hasattr(operator, f"__{name[1:]}__")
    return in_place or name in ("setitem", "delitem")


def _changed_by(function: Any, args: Sequence[Any]) -> Any:
    """The object that this call changes, if it is a method that does, bound or not, or an operator in place."""
    name, owner = name_of(function), owner_of(function)
    target = args[0] if owner is None and args else owner
    if name in ("__setattr__", "__delattr__"):
        return target
    is_method = owner is not None or getattr(type(target), name, None) is function
    is_mutator = name in MUTATORS or name in _RARE_MUTATORS
    changes = (is_method and is_mutator) or changes_its_argument(function)
    return target if changes and isinstance(target, (*CONTAINERS, UserDict, UserList, ChainMap)) else None


def refuse_foreign_effects(function: Any, guards: Guards, args: Sequence[Any], kwargs: dict[str, Any]) -> None:
    """Raises if a function of Python's or NumPy's would have an effect, or is given a function that has one."""
    name, package = name_of(function), package_of(function)
    if package == "sporec":
        return
    written = [kwargs.get("out"), *(args[:1] if name in _WRITE_TO_FIRST else ())]
    written += args[function.nin :] if isinstance(function, np.ufunc) else ()
    written = [*(x for x in written if isinstance(x, CONTAINERS)), _changed_by(function, args)]
    if touches_the_world(function) or any(map(guards.lies_outside, written)):
        raise CompileError(f"{name} cannot be compiled, as it has effects outside the function")
    calls_back = name in _CALL_BACK or package in ("itertools", "numpy")
    for other in filter(callable, (*args, *kwargs.values()) if calls_back else ()):
        if isinstance(other, FunctionType) and is_users(other):
            refuse_effects(other, guards, (), set())
        elif _is_impure(other) or (name_of(other) in MUTATORS and guards.is_outside(owner_of(other))):
            raise CompileError(f"{name} cannot be compiled with {name_of(other)}, which has effects")


def refuse_effects(function: FunctionType, guards: Guards, arguments: Sequence[Any], seen: set[Any]) -> None:
    """Code that is not followed runs once, while compiling. Raises if it names anything that must run at each call."""
    seen.add(function)
    codes = list(nested_code(function.__code__))
    steps = [step for code in codes for step in dis.get_instructions(code)]
    names = {name for code in codes for name in code.co_names}
    loaded = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    reached = [function.__globals__.get(name, getattr(builtins, name, None)) for name in loaded]
    reached += [*map(cell_contents, function.__closure__ or ()), *(function.__defaults__ or ())]
    reached += [sys.modules.get(step.argval) for step in steps if step.opname == "IMPORT_NAME"]
    held = [x for x in (*reached, *filter(guards.is_outside, arguments)) if not isinstance(x, ModuleType)]
    owners = [x for x in held if hasattr(x, "__dict__") and not isinstance(x, FunctionType)]
    members = [getattr(x, "__dict__", {}).get(name) for x in (*reached, *owners) for name in names]
    members += [vars(cls).get(name) for x in owners for cls in type(x).__mro__ if is_users(cls) for name in names]
    fresh = function.__code__.co_varnames[:1] if arguments and not guards.is_outside(arguments[0]) else ()
    stores = {
        step.opname.partition("_")[2]
        for last, step in itertools.pairwise(steps)
        if step.opname.startswith(("STORE_", "DELETE_")) and not (step.opname == "STORE_ATTR" and _loads(last, fresh))
    }
    changes = not MUTATORS.isdisjoint(names) or not stores.isdisjoint(("SUBSCR", "SLICE"))
    if (
        "GLOBAL" in stores
        or any(step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars for step in steps)
        or ("ATTR" in stores and owners)
        or (changes and any(isinstance(x, CONTAINERS) for x in (*held, *members)))
        or any(_is_impure(x) for x in (*reached, *members))
    ):
        raise CompileError(f"{function.__name__} cannot be followed into its source, and may have effects")
    for other in (*reached, *members):
        if isinstance(other, FunctionType) and is_users(other) and other not in seen:
            refuse_effects(other, guards, [*filter(guards.is_outside, arguments)], seen)


def _loads(step: dis.Instruction, names: Sequence[str]) -> bool:
    """Whether it leaves one of these variables on top. From Python 3.13 on, one instruction may load two."""
    return "LOAD_FAST" in step.opname and (step.argval[-1] if isinstance(step.argval, tuple) else step.argval) in names


def _is_impure(thing: Any) -> bool:
    owner = thing.__self__ if isinstance(thing, MethodType) else owner_of(thing) if callable(thing) else thing
    if isinstance(owner, random.Random | np.random.RandomState | np.random.Generator) or thing is np.random:
        return True
    if not (isinstance(thing, ModuleType) or callable(thing)) or is_users(thing) or isinstance(thing, np.ufunc):
        return False
    if package_of(thing) == "builtins" or thing is open:
        return name_of(thing) in _IMPURE_BUILTINS
    return package_of(thing) not in PURE_PACKAGES or touches_the_world(thing)
