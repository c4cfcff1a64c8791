"""Operators on the program itself: control flow, callbacks, printing and collectives."""
