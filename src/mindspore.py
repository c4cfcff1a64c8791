"""`import mindspore` gives sporec, wherever MindSpore itself is not installed."""

from sporec._compat import alias as _alias

_alias.install()
