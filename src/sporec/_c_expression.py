"""What programs ask MindSpore's native module about its build."""

from types import SimpleNamespace

__dir__ = ["security"].copy

# MindSpore's "security" build cannot save graphs or print. This one always can.
security = SimpleNamespace(enable_security=lambda: False)
