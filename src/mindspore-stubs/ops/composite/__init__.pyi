# Written by tools/generate_api.py. Do not edit.
from sporec.ops.composite import *
from mindspore.ops.composite import base as base, math_ops as math_ops, multitype_ops as multitype_ops
from sporec.ops.composite import (
    CTCLoss as CTCLoss,
    GradOperation as GradOperation,
    HookBackward as HookBackward,
    InsertGradientOf as InsertGradientOf,
    Primitive as Primitive,
    PrimitiveWithInfer as PrimitiveWithInfer,
    bprop_getters as bprop_getters,
    derivative as derivative,
    get_grad as get_grad,
    grad as grad,
    jacfwd as jacfwd,
    jacrev as jacrev,
    jet as jet,
    jvp as jvp,
    prim_attr_register as prim_attr_register,
    value_and_grad as value_and_grad,
    vjp as vjp,
    vmap as vmap,
)
