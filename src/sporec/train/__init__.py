"""`mindspore.train`."""
