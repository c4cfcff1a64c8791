"""The names at the top of the package."""

from sporec import amp, common, context, nn, ops, train
from sporec.amp import DynamicLossScaleManager, FixedLossScaleManager, LossScaleManager, build_train_network
from sporec.aot.bundle import load
from sporec.aot.export import export
from sporec.autodiff.api import get_grad, grad, jvp, value_and_grad, vjp
from sporec.autodiff.vmap import jacfwd, jacrev, vmap
from sporec.common import Parameter, ParameterTuple, Tensor, dtype, jit, ms_function, mutable
from sporec.common.api import _no_grad as no_grad
from sporec.common.api import lazy_inline, no_inline, run_check
from sporec.common.dtype import *  # noqa: F403
from sporec.common.dtype import bool, float, int
from sporec.compiler.fallback import JitConfig
from sporec.compiler.function import enable_dynamic
from sporec.context import (
    COMPATIBLE,
    GRAPH_MODE,
    LAX,
    PYNATIVE_MODE,
    STRICT,
    get_context,
    get_current_device,
    set_context,
    set_deterministic,
    set_device,
    set_recursion_limit,
)
from sporec.nn.calling import recompute
from sporec.nn.metrics import *  # noqa: F403
from sporec.notebook import explain, load_ipython_extension, profile
from sporec.ops.compile_time import constexpr, jit_class
from sporec.ops.random import (
    Generator,
    default_generator,
    get_rng_state,
    get_seed,
    initial_seed,
    manual_seed,
    seed,
    set_rng_state,
    set_seed,
)
from sporec.ops.shaping import is_tensor
from sporec.ops.sparse import COOTensor, CSRTensor, RowTensor, SparseTensor
from sporec.parallel import (
    ParallelMode,
    get_auto_parallel_context,
    reset_auto_parallel_context,
    set_auto_parallel_context,
)
from sporec.tensors.symbol import Symbol
from sporec.train import (
    DatasetHelper,
    Model,
    SummaryRecord,
    connect_network_with_dataset,
    data_sink,
    load_checkpoint,
    load_param_into_net,
    save_checkpoint,
)
from sporec.train.callback import *  # noqa: F403

tensor = Tensor
ms_class = jit_class
from_numpy, from_dlpack = Tensor.from_numpy, Tensor.from_dlpack
