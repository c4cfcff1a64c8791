"""`mindspore.version`: the release of MindSpore whose API this follows. Model code picks its calls by it."""

__version__ = "2.10.0"
