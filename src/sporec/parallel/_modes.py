"""The settings for training in several processes, which `mindspore.context` offers."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_bool, check_int, one_of


class ParallelMode:
    """The ways to divide training. Only the first two are supported."""

    STAND_ALONE, DATA_PARALLEL = "stand_alone", "data_parallel"
    HYBRID_PARALLEL, SEMI_AUTO_PARALLEL, AUTO_PARALLEL = "hybrid_parallel", "semi_auto_parallel", "auto_parallel"
    MODE_LIST = (STAND_ALONE, DATA_PARALLEL, HYBRID_PARALLEL, SEMI_AUTO_PARALLEL, AUTO_PARALLEL)


_DEFAULTS = {"parallel_mode": ParallelMode.STAND_ALONE, "gradients_mean": False, "parameter_broadcast": False}
_settings: dict[str, Any] = {}
job = {"device_num": 1, "global_rank": 0}  # `communication.init` fills in what the launcher has decided


def set_auto_parallel_context(**settings: Any) -> None:
    """Set `parallel_mode`, `gradients_mean` or `parameter_broadcast`, for training cells that are made afterwards.

    `device_num` and `global_rank` may be given too, and must then agree with the job. An error changes nothing.
    """
    for name, value in settings.items():
        one_of("a supported setting", name, *_DEFAULTS, *job)
        if name in job:
            check_int(name, value, int(name == "device_num"))
        elif name != "parallel_mode":
            check_bool(name, value)
        elif one_of(name, value, *ParallelMode.MODE_LIST) not in ParallelMode.MODE_LIST[:2]:
            raise NotImplementedError(f"the parallel mode {value!r} is not supported; use 'data_parallel'")
    _settings.update(settings)


def get_auto_parallel_context(attr_key: str) -> Any:
    """The present value of one setting."""
    return (_DEFAULTS | job | _settings)[one_of("a supported setting", attr_key, *_DEFAULTS, *job)]


def reset_auto_parallel_context() -> None:
    """Go back to training alone."""
    _settings.clear()
