"""Tensor's methods that are no plain operator."""
