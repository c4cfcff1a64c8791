"""The few of `_api`'s names that a short script needs, and gets without loading the layers or the code generator."""

from sporec._core.autodiff.api import grad, value_and_grad
from sporec._core.jit.function import jit
from sporec._core.tensors.parameter import Parameter
from sporec._core.tensors.tensor import Tensor
from sporec._ops.random.streams import set_seed
from sporec.context import GRAPH_MODE, PYNATIVE_MODE, get_context, set_context, set_device
from sporec.typeinfer.dtypes import bool_, float16, float32, float64, int32, int64

tensor = Tensor
