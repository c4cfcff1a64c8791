"""`sporec python` puts this folder first on the path, ahead of an installed MindSpore."""

from sporec._compat.alias import install

install()
