"""Internal: the `mindspore` alias, and import paths that hold nothing of their own."""
