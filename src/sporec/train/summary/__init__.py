"""`mindspore.train.summary`."""

from sporec._compat import views as _views
from sporec.train.summary._record import SummaryRecord

__all__ = ["SummaryRecord"]

_views.add_submodules(__name__, "summary_record")
