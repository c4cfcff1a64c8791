"""`mindspore.train.callback`."""

from sporec._compat.views import add_submodules
from sporec.train.callback._base import Callback, LambdaCallback, RunContext, loss_of
from sporec.train.callback._base import _InternalCallbackParam as _InternalCallbackParam
from sporec.train.callback._checkpoints import CheckpointConfig, ModelCheckpoint
from sporec.train.callback._monitors import History, LossMonitor, TimeMonitor
from sporec.train.callback._steering import EarlyStopping, LearningRateScheduler, ReduceLROnPlateau

__all__ = [
    "Callback", "CheckpointConfig", "EarlyStopping", "History", "LambdaCallback", "LearningRateScheduler",
    "LossMonitor", "ModelCheckpoint", "ReduceLROnPlateau", "RunContext", "TimeMonitor",
]  # fmt: skip

_handle_loss = loss_of
add_submodules(__name__, "_callback _checkpoint _early_stop _loss_monitor _lr_scheduler_callback _time_monitor")
