"""`mindspore.train.metrics`."""

from sporec._compat.views import add_submodules
from sporec.nn.metrics import *  # noqa: F403

add_submodules(__name__, "accuracy auc confusion_matrix dice error fbeta loss metric precision recall roc topk")
