"""The primitives' type rules, one module for each family.

A rule takes a `Requirements`, the types of the inputs, and the node's attributes by name. It returns the result's type.
"""
