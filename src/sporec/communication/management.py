"""`mindspore.communication.management`. A program that imports it under mpiexec is taken to be one job."""

from sporec._core.ranks.job import *  # noqa: F403
from sporec._core.ranks.job import __all__ as __all__
from sporec._core.ranks.job import end_job_on_early_errors

end_job_on_early_errors()
