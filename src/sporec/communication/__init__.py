"""`mindspore.communication`: the processes of a job, on MPI. Needs the `mpi` extra."""

from sporec.communication.management import *  # noqa: F403
from sporec.communication.management import __all__ as __all__
