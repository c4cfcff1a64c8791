"""Resizing and warping images, and boxes in them."""
