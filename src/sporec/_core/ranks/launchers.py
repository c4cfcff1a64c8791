"""What the environment tells about the launcher that started this process."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Launch:
    launcher: str
    evidence: str  # the variable that tells, with its value
    size: int  # of the job; where only a rank is told, the least that it can be


# A launcher's name, its variable for the number of processes, and that for this one's rank.
_Launcher = tuple[str, str | None, str | None]

_MPI: list[_Launcher] = [
    ("an MPI launcher", "PMI_SIZE", None),
    ("Open MPI's mpirun", "OMPI_COMM_WORLD_SIZE", None),
    ("MVAPICH's mpirun", "MV2_COMM_WORLD_SIZE", None),
]
_MSRUN: _Launcher = ("msrun", "MS_WORKER_NUM", None)
_TORCHRUN: _Launcher = ("torchrun or its like", "WORLD_SIZE", "RANK")
_OTHERS: list[_Launcher] = [
    _TORCHRUN,
    ("horovodrun", "HOROVOD_SIZE", "HOROVOD_RANK"),
    ("a launch script", "RANK_SIZE", "RANK_ID"),
    # Not SLURM_NTASKS: that is the size of the allocation, which a lone process in a batch script sees too.
    ("Slurm's srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID"),
    ("Flux", "FLUX_JOB_SIZE", "FLUX_TASK_RANK"),
    ("LSF's jsrun", "JSM_NAMESPACE_SIZE", "JSM_NAMESPACE_RANK"),
    ("Cray's launcher", "PALS_LOCAL_SIZE", "PALS_RANKID"),
    ("Cray's aprun", None, "ALPS_APP_PE"),
    ("a PMIx launcher", None, "PMIX_RANK"),
    ("an MPI launcher", None, "PMI_RANK"),
    ("an MPI launcher", None, "PMI_ID"),
]


def mpi_launch() -> Launch | None:
    """The launch by one of MPI's own launchers, which tell the exact size."""
    return next(filter(None, map(_launch_by, _MPI)), None)


def launch_with_others() -> Launch | None:
    """The launch, by any launcher, that made this process one of several."""
    # Launchers nest, and the innermost counts. msrun and torchrun run inside mpiexec, and mpiexec inside the rest.
    launches = [_launch_by(_MSRUN), _msrun_scheduler()]
    if "TORCHELASTIC_RUN_ID" in os.environ:
        launches.append(_launch_by(_TORCHRUN))
    if by_mpi := mpi_launch():
        launches.append(by_mpi)
    else:
        launches += [*map(_launch_by, _OTHERS), _rank_table()]
    return next((launch for launch in launches if launch and launch.size > 1), None)


def _launch_by(launcher: _Launcher) -> Launch | None:
    name, size_variable, rank_variable = launcher
    launches = [
        Launch(name, f"{variable}={value}", int(value) + extra)
        for variable, extra in ((size_variable, 0), (rank_variable, 1))
        if variable and (value := os.environ.get(variable, "").strip()).isdecimal()
    ]
    return max(launches, key=lambda launch: launch.size, default=None)


def _msrun_scheduler() -> Launch | None:
    """msrun runs the script once more as its scheduler, even beside a single worker."""
    role = os.environ.get("MS_ROLE")
    return Launch("msrun", f"MS_ROLE={role}", 2) if role in ("MS_SCHED", "MS_PSERVER", "MS_SERVER") else None


def _rank_table() -> Launch | None:
    """A table lists a cluster's devices. Only a process that was given a rank, and no size, is counted by it."""
    file = os.environ.get("RANK_TABLE_FILE")
    if not file or "RANK_ID" not in os.environ or "RANK_SIZE" in os.environ:
        return None
    try:
        size = sum(len(server["device"]) for server in json.loads(Path(file).read_bytes())["server_list"])
    except (OSError, ValueError, KeyError, TypeError):  # no table, so it says nothing about other processes
        return None
    return Launch("a launch script", f"RANK_TABLE_FILE={file}", size)
