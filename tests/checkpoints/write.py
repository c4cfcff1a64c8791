"""Writes the files in this folder. Run it here with real MindSpore; 2.10.0 wrote the ones that are committed."""

import numpy as np

import mindspore as ms

DTYPES = "bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64".split()
entries = [{"name": name.rstrip("_"), "data": ms.Tensor([[0, 1, 2], [3, 4, 5]], getattr(ms, name))} for name in DTYPES]
numbers = {"epoch": 3, "rate": 0.5, "done": True}

ms.save_checkpoint(list(entries), "plain.ckpt", append_dict=numbers | {"note": "größe 模型"})
ms.save_checkpoint(list(entries), "checksum.ckpt", append_dict=numbers | {"note": "größe 模型"}, crc_check=True)
ms.save_checkpoint(list(entries), "plain.safetensors", append_dict=numbers, format="safetensors")
ms.save_checkpoint(list(entries), "checksum.safetensors", append_dict=numbers, crc_check=True, format="safetensors")
ms.save_checkpoint(entries[:1], "deduplicated.safetensors", format="safetensors", remove_redundancy=True)
quantised = {"name": "q", "data": ms.Parameter(ms.Tensor(np.int8([[0x21, 0x43]]), ms.qint4x2), name="q")}
for format in ("ckpt", "safetensors"):
    ms.save_checkpoint([quantised, entries[1]], "int4", crc_check=True, format=format)
    ms.save_checkpoint([{"name": "w", "data": ms.Tensor([1.5, -256.0], ms.bfloat16)}], "bfloat16", format=format)
