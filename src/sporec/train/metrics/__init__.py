"""`mindspore.train.metrics`."""

from sporec._compat import views as _views
from sporec.nn.metrics import *  # noqa: F403

_views.add_submodules(__name__, "accuracy auc confusion_matrix dice error fbeta loss metric precision recall roc topk")
