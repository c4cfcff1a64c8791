"""The `Apply*`, `SparseApply*` and `Fused*` operators: a table that gives each rule MindSpore's order of arguments.

No update is ever concurrent, so `use_locking` always holds.
"""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from typing import Any

from sporec._core.primitives import arrays
from sporec._core.tensors.tensor import Tensor, apply
from sporec._ops.array.creation import zeros_like
from sporec._ops.array.indexing import checked_positions
from sporec._ops.array.shaping import reshape
from sporec._ops.array.sorting import taken
from sporec._ops.math.arithmetic import assign
from sporec._ops.operands import Operand, as_tensor, dims, require_shape, widened
from sporec._ops.optim import operator_rules
from sporec._ops.optim import update_rules as rules
from sporec._ops.optim.row_updates import merged_rows, summed_rows
from sporec._ops.optim.update_rules import Rule, update
from sporec._ops.registry import operator_class
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer.dtypes import DType

# Where an operator's name for an argument is not the rule's.
_SYNONYMS = {"gradient": "grad", "delta": "grad", "learning_rate": "lr", "decay": "rho"}


def _setting(name: str, value: Any, dtype: DType) -> Tensor:
    tensor = as_tensor(value, dtype)
    if tensor._type.size != 1:
        raise ShapeError(f"{name} must be one number, got {tensor._type}")
    return reshape(tensor, ())


def _rows_of(var: Tensor, grad: Tensor, indices: Tensor) -> tuple[Tensor, Tensor]:
    if not indices.dtype.is_integer:
        raise DTypeError(f"indices must be integers, got {indices._type}")
    if indices.ndim != 1 or not var.ndim:
        raise ShapeError(f"a sparse update needs a vector of indices into rows, got {indices._type} for {var._type}")
    rows = require_shape(grad, dims(indices) + dims(var)[1:], "the gradient")
    return checked_positions(indices, dims(var)[0], 0), widened(rows)[0]


def _update_rows(rule: Rule, state: Sequence[Tensor], places: Tensor, rows: Tensor, **settings: Any) -> None:
    grad = merged_rows(places, rows)
    for old, new in zip(state, rule(*(widened(taken(x, places))[0] for x in state), grad, **settings), strict=True):
        assign(old, apply(arrays.scatter, old, places, as_tensor(new, old.dtype)))


def _define(
    name: str, rule: Rule, inputs: str, doc: str, *, gives_all: bool = True, is_lazy: bool = True, **attributes: Any
) -> None:
    """A `*` marks the inputs that are updated. An attribute is its default, or `float` if it has none.

    With `indices`, the gradient holds only those rows; unless `is_lazy`, the others are updated with zeros.
    """
    kind = inspect.Parameter
    wanted = inspect.signature(rule).parameters
    stored = [word[1:] for word in inputs.split() if word[0] == "*"]
    names = inputs.replace("*", "").split()
    gradient = next(word for word in names if _SYNONYMS.get(word, word) == "grad")
    types = {word: "Tensor" if word in (*stored, gradient, "indices") else "Operand" for word in names}
    parameters = [kind(word, kind.POSITIONAL_OR_KEYWORD, annotation=types[word]) for word in names]
    for word, value in attributes.items():
        types[word], default = ("float", kind.empty) if value is float else (type(value).__name__, value)
        parameters.append(kind(word, kind.KEYWORD_ONLY, default=default, annotation=types[word]))
    signature = inspect.Signature(parameters)

    def run(*args: Any, **named: Any) -> Any:
        given = signature.bind(*args, **named).arguments
        var, *_ = state = [given.pop(word) for word in stored]
        for word, x in zip(stored, state, strict=True):
            if not require_shape(x, dims(var), word).dtype.is_float:
                raise DTypeError(f"{word} of {name} must hold floats, got {x._type}")
        grad = given.pop(gradient)
        indices = given.pop("indices", None)
        dtype = widened(var)[0].dtype
        given.pop("use_locking", None)
        settings = {
            word if word in wanted else _SYNONYMS[word]: _setting(word, value, dtype) if word in names else value
            for word, value in given.items()
        }
        if indices is None:
            update(rule, state, require_shape(grad, dims(var), gradient), **settings)
        elif is_lazy:
            _update_rows(rule, state, *_rows_of(var, grad, indices), **settings)
        else:
            update(rule, state, summed_rows(dims(var)[0], *_rows_of(var, grad, indices)), **settings)
        return tuple(state) if gives_all else var

    run.__doc__, run.__annotations__, vars(run)["__signature__"] = doc, types, signature
    operator_class(name)(run)


_LOCK: dict[str, Any] = {"use_locking": False}
_NESTEROV: dict[str, Any] = {"use_locking": False, "use_nesterov": False}
_ONLY_VAR: dict[str, Any] = {"gives_all": False, **_LOCK}
_PENALTIES: dict[str, Any] = {"lr": float, "l1": float, "l2": float}
_ADAM = "*var *m *v beta1_power beta2_power lr beta1 beta2 epsilon"
_ROWS = "grad indices"

_define("Adam", operator_rules.adam, f"{_ADAM} gradient", "One step of Adam.", **_NESTEROV)
_define(
    "FusedSparseAdam",
    operator_rules.adam,
    f"{_ADAM} gradient indices",
    "Adam, for a gradient that is zero off some rows.",
    is_lazy=False,
    **_NESTEROV,
)
_define("FusedSparseLazyAdam", operator_rules.adam, f"{_ADAM} gradient indices", "Adam on some rows.", **_NESTEROV)

_inputs, _doc = "*var *m *v lr beta1 beta2 epsilon decay gradient", "Adam with decoupled decay and no bias correction"
_define("AdamWeightDecay", operator_rules.adam_weight_decay, _inputs, f"{_doc}.", **_LOCK)
_define(
    "FusedCastAdamWeightDecay",
    operator_rules.adam_weight_decay,
    f"{_inputs} global_norm",
    f"{_doc}, on a scaled gradient.",
    **_LOCK,
)

_inputs, _doc = "*var *m *v *vhat beta1_power beta2_power lr", "Adam, with the largest second moment so far."
_define(
    "ApplyAdamWithAmsgrad",
    operator_rules.amsgrad,
    f"{_inputs} grad",
    _doc,
    beta1=0.9,
    beta2=0.999,
    epsilon=1e-8,
    **_LOCK,
)
_define("ApplyAdamWithAmsgradV2", operator_rules.amsgrad, f"{_inputs} beta1 beta2 epsilon grad", _doc, **_LOCK)
_define("ApplyAdaMax", rules.ada_max, "*var *m *v beta1_power lr beta1 beta2 epsilon grad", "One step of AdaMax.")

_inputs = "*var *accum *accum_update lr rho"
_define("ApplyAdadelta", rules.adadelta, f"{_inputs} epsilon grad", "One step of Adadelta.")
_define("SparseApplyAdadelta", rules.adadelta, f"{_inputs} {_ROWS}", "Adadelta on some rows.", epsilon=float, **_LOCK)

_inputs, _doc = "*var *accum lr grad", "One step of Adagrad."
_define("ApplyAdagrad", rules.adagrad, _inputs, _doc, update_slots=True)
_define("ApplyAdagradV2", rules.adagrad, _inputs, _doc, epsilon=float, update_slots=True)
_inputs = f"*var *accum {_ROWS}"
_doc = "Adagrad on some rows."
_define("SparseApplyAdagrad", rules.adagrad, _inputs, _doc, lr=float, update_slots=True, **_LOCK)
_define("SparseApplyAdagradV2", rules.adagrad, _inputs, _doc, lr=float, epsilon=float, **_LOCK, update_slots=True)

_inputs, _doc = "*var *gradient_accumulator *gradient_squared_accumulator", "Adagrad by dual averaging"
_define("ApplyAdagradDA", rules.dual_averaging, f"{_inputs} grad lr l1 l2 global_step", f"{_doc}.", **_ONLY_VAR)
_define(
    "SparseApplyAdagradDA",
    rules.dual_averaging,
    f"{_inputs} {_ROWS} lr l1 l2 global_step",
    f"{_doc}, on some rows.",
    **_ONLY_VAR,
)

_inputs, _doc = "*var *accum lr l1 l2", "Adagrad with the proximal step of an L1 and an L2 penalty"
_define("ApplyProximalAdagrad", rules.proximal_adagrad, f"{_inputs} grad", f"{_doc}.", **_LOCK)
for _name in "SparseApplyProximalAdagrad", "FusedSparseProximalAdagrad":
    _define(_name, rules.proximal_adagrad, f"{_inputs} {_ROWS}", f"{_doc}, on some rows.", **_LOCK)

_inputs, _doc = "*var alpha l1 l2", "Descent with the proximal step of an L1 and an L2 penalty"
_define("ApplyProximalGradientDescent", rules.proximal_descent, f"{_inputs} delta", f"{_doc}.", gives_all=False)
_define(
    "SparseApplyProximalGradientDescent",
    rules.proximal_descent,
    f"{_inputs} {_ROWS}",
    f"{_doc}, on some rows.",
    **_ONLY_VAR,
)

_define("ApplyFtrl", rules.ftrl, "*var *accum *linear grad lr l1 l2 lr_power", "One step of FTRL.", **_ONLY_VAR)
_inputs = f"*var *accum *linear {_ROWS}"
_doc = "FTRL on some rows."
for _name in "SparseApplyFtrl", "FusedSparseFtrl":
    _define(_name, rules.ftrl, _inputs, _doc, **_PENALTIES, lr_power=float, **_LOCK)
_define("SparseApplyFtrlV2", rules.ftrl, _inputs, _doc, **_PENALTIES, l2_shrinkage=float, lr_power=float, **_LOCK)

_doc = "Descent that is faster where the gradient and its running mean agree in sign."
_define("ApplyAddSign", rules.add_sign, "*var *m lr alpha sign_decay beta grad", _doc)
_define("ApplyPowerSign", rules.power_sign, "*var *m lr logbase sign_decay beta grad", _doc)

_inputs = "*var *mean_square *moment learning_rate grad decay momentum epsilon"
_define("ApplyRMSProp", operator_rules.rms_prop, _inputs, "One step of RMSProp.", **_ONLY_VAR)
_inputs = f"*var *ms *mom lr {_ROWS}"
_doc = "RMSProp on some rows."
_define("SparseApplyRMSProp", operator_rules.rms_prop, _inputs, _doc, rho=float, momentum=float, epsilon=float, **_LOCK)
_inputs = "*var *mean_gradient *mean_square *moment grad learning_rate decay momentum epsilon"
_define("ApplyCenteredRMSProp", rules.rms_prop, _inputs, "One step of centred RMSProp.", **_ONLY_VAR)
_inputs = f"*var *mg *ms *mom lr rho momentum epsilon {_ROWS}"
_doc = "Centred RMSProp on some rows."
_define("SparseApplyCenteredRMSProp", rules.rms_prop, _inputs, _doc, **_ONLY_VAR)

_inputs, _doc = "*var *accum lr grad", "Descent with momentum"
_define("ApplyKerasMomentum", rules.keras_momentum, f"{_inputs} momentum", f"{_doc} that holds the rate.", **_NESTEROV)
_define(
    "SparseApplyMomentum",
    rules.sgd,
    f"{_inputs} indices momentum",
    f"{_doc}, on some rows.",
    gives_all=False,
    **_NESTEROV,
)
_inputs = "*parameters gradient learning_rate *accum momentum *stat"
_doc = f"{_doc}, which starts where `stat` is 1."
_define("SGD", operator_rules.sgd, _inputs, _doc, gives_all=False, dampening=0.0, weight_decay=0.0, nesterov=False)


@operator_class("AdamNoUpdateParam")
def _adam_step(
    m: Tensor,
    v: Tensor,
    beta1_power: Operand,
    beta2_power: Operand,
    lr: Operand,
    beta1: Operand,
    beta2: Operand,
    epsilon: Operand,
    gradient: Tensor,
    *,
    use_locking: bool = False,
    use_nesterov: bool = False,
) -> Tensor:
    """Update Adam's moments, and return what is to be added to the weight."""
    step = zeros_like(gradient)
    settings = beta1_power, beta2_power, lr, beta1, beta2, epsilon, use_nesterov
    update(operator_rules.adam, (step, m, v), gradient, *settings)
    return step


@operator_class("FusedAdaFactor", "FusedAdaFactorWithGlobalNorm")
def _ada_factor(
    epsilon: Any,
    clip_threshold: Operand,
    beta1: Operand,
    beta2: Operand,
    weight_decay: Operand,
    learning_rate: Operand,
    gradient: Tensor,
    param: Tensor,
    exp_avg: Tensor,
    exp_avg_sq_row: Tensor,
    exp_avg_sq_col: Tensor,
    exp_avg_sq: Tensor,
    global_norm: Operand = 1.0,
    *,
    enable_scale_parameter: bool = False,
    enable_first_moment: bool = False,
    enable_weight_decay: bool = False,
) -> Tensor:
    """One step of Adafactor, with the gradient divided by `global_norm`."""
    state = param, exp_avg, exp_avg_sq_row, exp_avg_sq_col, exp_avg_sq
    grad = widened(require_shape(gradient, dims(param), "the gradient"))[0] / global_norm
    kept, decay = beta1 if enable_first_moment else None, weight_decay if enable_weight_decay else None
    update(
        rules.ada_factor,
        state,
        grad,
        epsilon,
        clip_threshold,
        kept,
        beta2,
        decay,
        learning_rate,
        enable_scale_parameter,
    )
    return param
