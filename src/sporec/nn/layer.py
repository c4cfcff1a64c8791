"""`mindspore.nn.layer`: the layers, under the path that MindSpore code imports them from."""

from sporec.nn import (
    activations,
    attention,
    blocks,
    containers,
    convolution,
    layers,
    lookups,
    normalization,
    pooling,
    recurrent,
)

globals().update(
    (name, thing)
    for module in (
        activations,
        attention,
        blocks,
        containers,
        convolution,
        layers,
        lookups,
        normalization,
        pooling,
        recurrent,
    )
    for name, thing in vars(module).items()
    if isinstance(thing, type) and thing.__module__ == module.__name__ and not name.startswith("_")
)
