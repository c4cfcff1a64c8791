"""The update rules of optimisers."""
