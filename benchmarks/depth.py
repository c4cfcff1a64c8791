"""How the time to compile grows with a network's depth, and how many kernels its repeated layers need."""

import time

import sporec as ms
from sporec import nn, ops

if __name__ == "__main__":
    ms.set_context(mode=ms.GRAPH_MODE)
    x = ops.ones((8, 64))
    print("| layers | first call | kernels |\n|---|---|---|")
    for depth in (3, 100, 1000):
        net = nn.SequentialCell([nn.Dense(64, 64, activation="relu") for _ in range(depth)])
        start = time.perf_counter()
        net(x)
        seconds = time.perf_counter() - start
        if depth > 3:  # the first network loads the compiler and builds the kernels
            print(f"| {depth} | {seconds:.2f} s | {len(ms.explain(net, x).kernels)} |")
