"""The targets that there are. A new one needs a line here, and its folders in codegen/ and runtime/."""

# The name of the folders, by the value of `device_target`.
TARGET_FOLDERS = {"CPU": "cpu", "GPU": "cuda"}
DEFAULT_TARGET = "CPU"


def known_targets() -> tuple[str, ...]:
    """Ours, and the one more that MindSpore's scripts ask about."""
    return (*TARGET_FOLDERS, "Ascend")
