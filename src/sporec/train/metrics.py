"""`mindspore.train.metrics`."""

from sporec.nn.metrics import *  # noqa: F403
from sporec.views import add_submodules

add_submodules(__name__, "accuracy auc confusion_matrix dice error fbeta loss metric precision recall roc topk")
