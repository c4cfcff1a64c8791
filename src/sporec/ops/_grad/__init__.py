"""`mindspore.ops._grad`."""
