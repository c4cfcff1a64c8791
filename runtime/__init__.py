"""Internal: memory, the kernel cache, and the native runner that carries out plans."""


def synchronize() -> None:
    """`mindspore.runtime.synchronize`: wait for the GPU's queued work. The CPU's is done when its call returns."""
    from sporec.runtime.platform import wait_for_devices

    wait_for_devices()
