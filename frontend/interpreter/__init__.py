"""Runs the user's syntax tree over Python values and traced tensors."""
