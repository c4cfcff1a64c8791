"""`import mindspore` gives sporec, wherever MindSpore itself is not installed."""

from sporec._compat.alias import install

install()
