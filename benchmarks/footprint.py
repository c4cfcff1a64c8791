"""The peak resident size of a process that runs a model, under sporec with a warm cache and under PyTorch eager."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import importlib, resource, sys
import models
runner, module, name = sys.argv[1:]
call = importlib.import_module(module).prepare(runner, name, models.MODELS[name].inputs(False))
for _ in range(3):
    call()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)
"""


def megabytes(*args: str) -> int:
    return int(subprocess.check_output([sys.executable, "-c", PROGRAM, *args], cwd=Path(__file__).parent))


if __name__ == "__main__":
    print("| model | sporec | PyTorch |\n|---|---|---|")
    for name in sys.argv[1:] or ["resnet18", "resnet18_batch", "resnet50", "mobilenet", "minilm", "gpt2"]:
        megabytes("sporec", "with_mindspore", name)  # fills the cache
        ours, theirs = megabytes("sporec", "with_mindspore", name), megabytes("PyTorch", "with_torch", name)
        print(f"| {name} | {ours} MiB | {theirs} MiB |", flush=True)
