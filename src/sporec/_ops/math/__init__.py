"""Elementwise mathematics, reductions and statistics."""
