"""`mindspore.mint.nn.functional`: what the layers compute."""

from sporec._ops.registry import FUNCTIONS as _FUNCTIONS
from sporec.mint import _spellings
from sporec.mint._arrays import flatten  # noqa: F401
from sporec.mint.nn import _functional
from sporec.mint.nn._functional import (  # noqa: F401
    avg_pool1d,
    avg_pool2d,
    avg_pool3d,
    batch_norm,
    binary_cross_entropy_with_logits,
    conv1d,
    conv2d,
    conv3d,
    dropout,
    dropout2d,
    elu,
    elu_,
    hardtanh,
    hardtanh_,
    kl_div,
    leaky_relu,
    log_softmax,
    max_pool2d,
    nll_loss,
    normalize,
    one_hot,
    relu6,
    relu_,
    silu,
    smooth_l1_loss,
    softmax,
    threshold,
    threshold_,
)

globals().update(
    _spellings.operators("""
    adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d adaptive_max_pool1d adaptive_max_pool2d
    conv_transpose2d cosine_embedding_loss cross_entropy embedding fold gelu glu grid_sample group_norm hardshrink
    hardsigmoid hardswish interpolate:interpolate_ext l1_loss layer_norm linear:dense logsigmoid max_unpool2d mish
    mse_loss pixel_shuffle prelu relu selu sigmoid sigmoid_:inplace_sigmoid soft_margin_loss softplus softshrink tanh
    unfold upsample:interpolate_ext
    """)
)
binary_cross_entropy = _spellings.respelled(_FUNCTIONS["binary_cross_entropy"], labels="target")
pad = _spellings.respelled(_FUNCTIONS["pad"], padding="pad")
__all__ = [name for name in globals() if not name.startswith("_")]
__dir__ = __all__.copy

globals()["same_margins"] = _functional.same_margins  # not offered, but stored pickles can name it by this path
