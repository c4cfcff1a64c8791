# Written by tools/generate_api.py. Do not edit.
from sporec.ops import *
from mindspore.ops import (
    auto_generate as auto_generate,
    composite as composite,
    function as function,
    functional as functional,
    operations as operations,
    primitive as primitive,
)
