# Written by tools/generate_api.py. Do not edit.
from sporec.ops._primitive_cache import _get_cache_prim as _get_cache_prim
