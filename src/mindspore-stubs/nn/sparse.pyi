# Written by tools/generate_api.py. Do not edit.
from sporec.nn.sparse import SparseTensorDenseMatmul as SparseTensorDenseMatmul, SparseToDense as SparseToDense

__all__ = [
    "SparseTensorDenseMatmul", "SparseToDense"
]
