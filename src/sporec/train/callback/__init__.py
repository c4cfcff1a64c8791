"""`mindspore.train.callback`."""

from sporec.train.callback.base import Callback, LambdaCallback, RunContext
from sporec.train.callback.base import _InternalCallbackParam as _InternalCallbackParam
from sporec.train.callback.checkpoints import CheckpointConfig, ModelCheckpoint
from sporec.train.callback.monitors import History, LossMonitor, TimeMonitor
from sporec.train.callback.steering import EarlyStopping, LearningRateScheduler, ReduceLROnPlateau

__all__ = [
    "Callback", "CheckpointConfig", "EarlyStopping", "History", "LambdaCallback", "LearningRateScheduler",
    "LossMonitor", "ModelCheckpoint", "ReduceLROnPlateau", "RunContext", "TimeMonitor",
]  # fmt: skip
