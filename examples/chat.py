"""Chat with SmolLM2-135M-Instruct, a small Llama. Needs the `models` extra."""

import argparse
import sys
from collections.abc import Iterator

import numpy as np

import mindspore as ms
from mindspore import nn, ops

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LAYERS, HEADS, KEY_HEADS, HEAD_WIDTH = 30, 9, 3, 64
ROPE_BASE, EPSILON, END_OF_TURN = 100_000, 1e-5, 2
CONTEXT = 2048
SYSTEM = "You are a helpful AI assistant named SmolLM, trained by Hugging Face"  # as the model was trained
ATTENTION = {
    "num_heads": HEADS,
    "num_key_value_heads": KEY_HEADS,
    "scale_value": HEAD_WIDTH**-0.5,
    "input_layout": "BNSD",
}

Weights = dict[str, ms.Tensor]


class Linear(nn.Cell):
    """Keeps its weights in `dtype`, and computes in float32. In int8, each row has a scale."""

    def __init__(self, weight: ms.Tensor, dtype: ms.Type) -> None:
        super().__init__()
        self.scale = None
        if dtype == ms.int8:
            values = weight.float().asnumpy()
            scale = np.abs(values).max(1, keepdims=True) / 127
            weight = ms.Tensor(np.round(values / scale))
            self.scale = ms.Parameter(scale, requires_grad=False)
        self.weight = ms.Parameter(weight.astype(dtype), requires_grad=False)

    def rows(self, numbers: ms.Tensor) -> ms.Tensor:
        rows = self.weight[numbers].float()
        return rows if self.scale is None else rows * self.scale[numbers]

    def construct(self, x: ms.Tensor) -> ms.Tensor:
        weight = self.weight.float()
        return ops.dense(x, weight if self.scale is None else weight * self.scale)


class RMSNorm(nn.Cell):
    def __init__(self, weight: ms.Tensor) -> None:
        super().__init__()
        self.weight = ms.Parameter(weight.float(), requires_grad=False)

    def construct(self, x: ms.Tensor) -> ms.Tensor:
        return x * ops.rsqrt((x * x).mean(-1, keep_dims=True) + EPSILON) * self.weight


def heads_of(x: ms.Tensor) -> ms.Tensor:
    return x.reshape(1, x.shape[0], x.shape[1] // HEAD_WIDTH, HEAD_WIDTH).swapaxes(1, 2)


def rotated(x: ms.Tensor, cos: ms.Tensor, sin: ms.Tensor) -> ms.Tensor:
    first, second = ops.chunk(x, 2, -1)
    return x * cos + ops.cat([-second, first], -1) * sin


class Layer(nn.Cell):
    def __init__(self, weights: Weights, number: int, dtype: ms.Type) -> None:
        super().__init__()

        def weight(name: str) -> ms.Tensor:
            return weights[f"model.layers.{number}.{name}.weight"]

        self.attention_norm = RMSNorm(weight("input_layernorm"))
        self.query, self.key, self.value, self.mix = (Linear(weight(f"self_attn.{x}_proj"), dtype) for x in "qkvo")
        self.feed_norm = RMSNorm(weight("post_attention_layernorm"))
        self.gate, self.up, self.down = (Linear(weight(f"mlp.{x}_proj"), dtype) for x in ("gate", "up", "down"))
        self.keys = ms.Parameter(ops.zeros((1, KEY_HEADS, CONTEXT, HEAD_WIDTH)), requires_grad=False)
        self.values = ms.Parameter(ops.zeros((1, KEY_HEADS, CONTEXT, HEAD_WIDTH)), requires_grad=False)

    def attend(self, x: ms.Tensor, cos: ms.Tensor, sin: ms.Tensor, position: ms.Tensor | None) -> ms.Tensor:
        query = rotated(heads_of(self.query(x)), cos, sin)
        key = rotated(heads_of(self.key(x)), cos, sin)
        value = heads_of(self.value(x))
        if position is None:
            self.keys[:, :, : x.shape[0]] = key
            self.values[:, :, : x.shape[0]] = value
            return ops.prompt_flash_attention(query, key, value, sparse_mode=2, **ATTENTION)  # causal
        self.keys[:, :, position] = key[:, :, 0]
        self.values[:, :, position] = value[:, :, 0]
        filled = position.reshape(1) + 1
        return ops.incre_flash_attention(query, [self.keys], [self.values], actual_seq_lengths=filled, **ATTENTION)

    def construct(self, x: ms.Tensor, cos: ms.Tensor, sin: ms.Tensor, position: ms.Tensor | None) -> ms.Tensor:
        heads = self.attend(self.attention_norm(x), cos, sin, position)
        x = x + self.mix(heads.swapaxes(1, 2).reshape(x.shape))
        normed = self.feed_norm(x)
        return x + self.down(ops.silu(self.gate(normed)) * self.up(normed))


class Llama(nn.Cell):
    """Keeps the keys and values of up to `CONTEXT` tokens."""

    def __init__(self, weights: Weights, dtype: ms.Type) -> None:
        super().__init__()
        self.words = Linear(weights["model.embed_tokens.weight"], dtype)
        self.layers = nn.CellList([Layer(weights, number, dtype) for number in range(LAYERS)])
        self.norm = RMSNorm(weights["model.norm.weight"])
        frequencies = ROPE_BASE ** -(np.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)
        angles = np.outer(np.arange(CONTEXT), np.tile(frequencies, 2))
        self.cos, self.sin = ms.Tensor(np.cos(angles), ms.float32), ms.Tensor(np.sin(angles), ms.float32)

    def construct(self, tokens: ms.Tensor, position: ms.Tensor | None = None) -> ms.Tensor:
        """The logits of the next token: after a whole prompt, or after one more token at `position`."""
        places = slice(tokens.shape[0]) if position is None else position
        x, cos, sin = self.words.rows(tokens), self.cos[places], self.sin[places]
        for layer in self.layers:
            x = layer(x, cos, sin, position)
        return self.words(self.norm(x[-1:]))[0]


def published_weights() -> Weights:
    from huggingface_hub import hf_hub_download  # here, so that the network alone needs no extra

    return ms.load_checkpoint(hf_hub_download(MODEL, "model.safetensors"), format="safetensors")


def generate(net: Llama, prompt: list[int], count: int) -> Iterator[int]:
    """The likeliest next token, until the turn ends, there are `count`, or the context is full."""
    logits = net(ms.Tensor(prompt, ms.int32))
    for position in range(len(prompt), min(len(prompt) + count, CONTEXT)):
        token = int(logits.asnumpy().argmax())
        if token == END_OF_TURN:
            return
        yield token
        logits = net(ms.Tensor([token], ms.int32), ms.Tensor(position, ms.int32))


def turn(role: str, text: str) -> str:
    return f"<|im_start|>{role}\n{text}<|im_end|>\n"


def main() -> None:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer
    from tokenizers.decoders import DecodeStream

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("question", nargs="?", help="without one, each line of the input is a turn")
    parser.add_argument("--dtype", default="bfloat16", choices=["float32", "bfloat16", "int8"], help="of the weights")
    parser.add_argument("--tokens", type=int, default=256, help="the most in one answer")
    options = parser.parse_args()
    if options.tokens < 1:
        parser.error("--tokens must be positive")
    ms.set_context(mode=ms.GRAPH_MODE)
    net = Llama(published_weights(), getattr(ms, options.dtype))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))

    conversation = turn("system", SYSTEM)
    for question in sys.stdin if options.question is None else [options.question]:
        conversation += turn("user", question.strip())
        prompt = tokenizer.encode(conversation + "<|im_start|>assistant\n").ids
        if len(prompt) >= CONTEXT:
            sys.exit(f"the conversation has {len(prompt)} tokens, and the context holds {CONTEXT}")
        stream, answer = DecodeStream(skip_special_tokens=True), []
        for token in generate(net, prompt, options.tokens):
            answer.append(token)
            print(stream.step(tokenizer, token) or "", end="", flush=True)  # a character can take several tokens
        print(flush=True)
        conversation += turn("assistant", tokenizer.decode(answer))


if __name__ == "__main__":
    main()
