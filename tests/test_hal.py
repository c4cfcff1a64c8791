"""What scripts ask about devices."""

import pytest

import sporec as ms
from sporec.runtime.cuda import current_device


def test_availability(monkeypatch):
    monkeypatch.setattr("sporec.runtime.cuda.why_no_gpu", lambda: "no driver")
    assert [ms.hal.is_available(name) for name in ("CPU", "GPU", "Ascend")] == [True, False, False]
    assert ms.hal.device_count() == 1
    for name in ("GPU", "TPU"):
        with pytest.raises(ValueError, match=name):
            ms.hal.device_count(name)
    monkeypatch.setattr("sporec.runtime.cuda.why_no_gpu", lambda: None)
    assert ms.hal.is_available("GPU") and ms.hal.device_count("GPU") == 1


def test_synchronize_waits_for_the_gpu(gpu, monkeypatch):
    waits = []
    monkeypatch.setattr(current_device(), "synchronize", lambda: waits.append(1))
    ms.runtime.synchronize()
    ms.hal.synchronize()
    assert len(waits) == 2
