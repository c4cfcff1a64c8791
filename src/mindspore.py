"""`import mindspore` gives sporec, wherever MindSpore itself is not installed."""

from sporec.alias import install

install()
