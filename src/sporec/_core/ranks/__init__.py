"""Internal: the processes of a job, on MPI."""
