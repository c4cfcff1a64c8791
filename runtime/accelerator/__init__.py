"""Internal: what all devices with memory of their own share: a pool, mirrors of tensors, and a walker of plans."""
