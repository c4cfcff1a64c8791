"""`mindspore.train.callback`."""

from sporec.train.callback.base import Callback, LambdaCallback, RunContext, loss_of
from sporec.train.callback.base import _InternalCallbackParam as _InternalCallbackParam
from sporec.train.callback.checkpoints import CheckpointConfig, ModelCheckpoint
from sporec.train.callback.monitors import History, LossMonitor, TimeMonitor
from sporec.train.callback.steering import EarlyStopping, LearningRateScheduler, ReduceLROnPlateau
from sporec.views import add_submodules

__all__ = [
    "Callback", "CheckpointConfig", "EarlyStopping", "History", "LambdaCallback", "LearningRateScheduler",
    "LossMonitor", "ModelCheckpoint", "ReduceLROnPlateau", "RunContext", "TimeMonitor",
]  # fmt: skip

_handle_loss = loss_of
add_submodules(__name__, "_callback _checkpoint _early_stop _loss_monitor _lr_scheduler_callback _time_monitor")
