"""The models suite for PyTorch and JAX: one definition, over the operators that each supplies."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from models import CONTEXT, MOBILENET_STAGES

Array = Any


class Networks:
    """A subclass adds linear, convolve, batch_norm, max_pool, relu, relu6, tanh, gelu, normalise, attend, arange,
    take, store and fold. A network with caches takes them after its inputs, and returns them after its result."""

    def __init__(self, weight: Callable[[str, tuple[int, ...]], Array]) -> None:
        self.weight = weight

    def dense(self, name: str, x: Array, outputs: int) -> Array:
        weight = self.weight(f"{name}.weight", (outputs, x.shape[-1]))
        return self.linear(x, weight, self.weight(f"{name}.bias", (outputs,)))

    def layer_norm(self, name: str, x: Array, epsilon: float) -> Array:
        gamma, beta = (self.weight(f"{name}.{kind}", (x.shape[-1],)) for kind in ("gamma", "beta"))
        return self.normalise(x, gamma, beta, epsilon)

    def conv_norm(self, name: str, x: Array, outputs: int, size: int, stride: int = 1, groups: int = 1) -> Array:
        """`name` has a {} where the convolution's name and the batch norm's differ."""
        conv, norm = ("conv", "bn") if name[-1].isdigit() else ("0", "1")
        kernel = self.weight(f"{name.format(conv)}.weight", (outputs, x.shape[1] // groups, size, size))
        kinds = "moving_mean", "moving_variance", "gamma", "beta"
        statistics = [self.weight(f"{name.format(norm)}.{kind}", (outputs,)) for kind in kinds]
        return self.batch_norm(self.convolve(x, kernel, stride, size // 2, groups), *statistics)

    def matmul_1024(self, x: Array) -> Array:
        return x @ self.weight("weight", (1024, 1024))

    def matmul_3072(self, x: Array) -> Array:
        return x @ self.weight("weight", (768, 3072))

    def mlp(self, x: Array) -> Array:
        return self.dense("4", self.relu(self.dense("2", self.relu(self.dense("0", x, 512)), 256)), 10)

    def rnn(self, steps: Array) -> Array:
        def step(state: Array, x: Array) -> Array:
            return self.tanh(self.dense("input", x, 128) + self.dense("hidden", state, 128))

        return self.fold(step, steps)

    def lenet(self, x: Array) -> Array:
        for name, outputs in (("0", 6), ("3", 16)):
            kernel = self.weight(f"{name}.weight", (outputs, x.shape[1], 5, 5))
            x = self.max_pool(self.relu(self.convolve(x, kernel, 1, 0, 1)), 2)
        x = self.relu(self.dense("7", x.reshape(x.shape[0], 400), 120))
        return self.dense("11", self.relu(self.dense("9", x, 84)), 10)

    def encode(self, name: str, x: Array, heads: int, penalty: Array) -> Array:
        batch, length, width = x.shape
        parts = [self.dense(name + kind, x, width) for kind in ("query", "key", "value")]
        parts = [part.reshape(batch, length, heads, width // heads).swapaxes(1, 2) for part in parts]
        x = x + self.dense(name + "mix", self.attend(*parts, penalty).swapaxes(1, 2).reshape(x.shape), width)
        x = self.layer_norm(name + "attention_norm", x, 1e-12)
        x = x + self.dense(name + "down", self.gelu(self.dense(name + "up", x, 4 * width), False), width)
        return self.layer_norm(name + "output_norm", x, 1e-12)

    def encoder(self, x: Array) -> Array:
        return self.dense("head", self.encode("", x, 8, None).mean(1), 10)

    def resnet(self, x: Array, counts: tuple[int, ...], has_bottlenecks: bool, is_small: bool = False) -> Array:
        x = self.relu(self.conv_norm("{}1", x, 64, *((3, 1) if is_small else (7, 2))))
        x = x if is_small else self.max_pool(x, 3)
        for stage, count in enumerate(counts):
            width = 64 << stage
            for at in range(count):
                name, stride = f"layer{stage + 1}.{at}.", 2 if stage and not at else 1
                if has_bottlenecks:
                    y = self.relu(self.conv_norm(name + "{}1", x, width, 1))
                    y = self.relu(self.conv_norm(name + "{}2", y, width, 3, stride))
                    y = self.conv_norm(name + "{}3", y, 4 * width, 1)
                else:
                    y = self.relu(self.conv_norm(name + "{}1", x, width, 3, stride))
                    y = self.conv_norm(name + "{}2", y, width, 3)
                if x.shape != y.shape:
                    x = self.conv_norm(name + "downsample.{}", x, y.shape[1], 1, stride)
                x = self.relu(y + x)
        return self.dense("fc", x.mean((2, 3)), 10 if is_small else 1000)

    def cifar(self, x: Array) -> Array:
        return self.resnet(x, (2, 2, 2, 2), False, True)

    def resnet18(self, x: Array) -> Array:
        return self.resnet(x, (2, 2, 2, 2), False)

    def resnet50(self, x: Array) -> Array:
        return self.resnet(x, (3, 4, 6, 3), True)

    def mobilenet(self, x: Array) -> Array:
        x, channels, block = self.relu6(self.conv_norm("first.{}", x, 32, 3, 2)), 32, 0
        for expansion, outputs, count, stride in MOBILENET_STAGES:
            for at in range(count):
                name, wide = f"blocks.{block}.", channels * expansion
                y = self.relu6(self.conv_norm(name + "expand.{}", x, wide, 1)) if expansion > 1 else x
                y = self.relu6(self.conv_norm(name + "depthwise.{}", y, wide, 3, 1 if at else stride, wide))
                y = self.conv_norm(name + "project.{}", y, outputs, 1)
                x, channels, block = x + y if at else y, outputs, block + 1
        return self.dense("fc", self.relu6(self.conv_norm("last.{}", x, 1280, 1)).mean((2, 3)), 1000)

    def minilm(self, tokens: Array, mask: Array) -> Array:
        length = tokens.shape[1]
        x = self.take(self.weight("words.embedding_table", (30522, 384)), tokens)
        x = x + self.weight("positions.embedding_table", (512, 384))[:length]
        x = self.layer_norm("norm", x + self.weight("segments.embedding_table", (2, 384))[0], 1e-12)
        penalty = (mask[:, None, None, :] - 1) * 1e9
        for layer in range(6):
            x = self.encode(f"layers.{layer}.", x, 12, penalty)
        total = (x * mask[:, :, None]).sum(1)
        return total / (total * total).sum(1)[:, None] ** 0.5

    def gpt2(self, token: Array, position: Array, *caches: Array) -> tuple[Array, ...]:
        words, updated = self.weight("words.embedding_table", (50257, 768)), []
        x = self.take(words, token[None])
        x = x + self.take(self.weight("positions.embedding_table", (1024, 768)), position[None])
        penalty = (self.arange(CONTEXT)[None] > position) * -1e9
        for layer in range(6):
            name = f"layers.{layer}."
            normal = self.layer_norm(name + "attention_norm", x, 1e-5)
            parts = self.dense(name + "query_key_value", normal, 3 * 768).reshape(3, 12, 1, 64)
            keys, values = (self.store(caches[2 * layer + at], position, parts[1 + at]) for at in range(2))
            mixed = self.attend(parts[:1], keys[None], values[None], penalty)
            x = x + self.dense(name + "mix", mixed.reshape(1, 768), 768)
            wide = self.dense(name + "up", self.layer_norm(name + "feed_norm", x, 1e-5), 4 * 768)
            x = x + self.dense(name + "down", self.gelu(wide, True), 768)
            updated += [keys, values]
        return self.linear(self.layer_norm("norm", x, 1e-5), words)[0], *updated
