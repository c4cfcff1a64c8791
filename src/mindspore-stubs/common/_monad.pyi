# Written by tools/generate_api.py. Do not edit.
from sporec.common._monad import IO as IO, U as U
