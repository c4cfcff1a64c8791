"""Continue a text with distilgpt2: a token for each call of one compiled network. Needs the `models` extra."""

import argparse
from collections.abc import Iterator

import numpy as np

import mindspore as ms
from mindspore import nn, ops

MODEL = "distilbert/distilgpt2"
VOCABULARY, POSITIONS, LAYERS, WIDTH, HEADS = 50257, 1024, 6, 768, 12
HEAD_WIDTH = WIDTH // HEADS
END_OF_TEXT = 50256
TORCH_NAMES = {
    "words": "wte",
    "positions": "wpe",
    "norm": "ln_f",
    "layers": "h",
    "attention_norm": "ln_1",
    "query_key_value": "attn.c_attn",
    "mix": "attn.c_proj",
    "feed_norm": "ln_2",
    "up": "mlp.c_fc",
    "down": "mlp.c_proj",
    "embedding_table": "weight",
    "gamma": "weight",
    "beta": "bias",
}


class Layer(nn.Cell):
    def __init__(self, context: int) -> None:
        super().__init__()
        self.attention_norm, self.feed_norm = (nn.LayerNorm((WIDTH,), epsilon=1e-5) for _ in range(2))
        self.query_key_value, self.mix = nn.Dense(WIDTH, 3 * WIDTH), nn.Dense(WIDTH, WIDTH)
        self.up, self.down = nn.Dense(WIDTH, 4 * WIDTH), nn.Dense(4 * WIDTH, WIDTH)
        self.keys = ms.Parameter(ops.zeros((HEADS, context, HEAD_WIDTH), ms.float32), requires_grad=False)
        self.values = ms.Parameter(ops.zeros((HEADS, context, HEAD_WIDTH), ms.float32), requires_grad=False)

    def construct(self, x: ms.Tensor, position: ms.Tensor, penalty: ms.Tensor) -> ms.Tensor:
        query, key, value = ops.unstack(self.query_key_value(self.attention_norm(x)).reshape(3, HEADS, HEAD_WIDTH))
        self.keys[:, position] = key
        self.values[:, position] = value
        attention = ops.softmax(query[:, None] @ self.keys.swapaxes(1, 2) * HEAD_WIDTH**-0.5 + penalty)
        x = x + self.mix((attention @ self.values).reshape(1, WIDTH))
        return x + self.down(ops.gelu(self.up(self.feed_norm(x)), "tanh"))


class GPT2(nn.Cell):
    """Keeps the keys and values of up to `context` tokens."""

    def __init__(self, context: int) -> None:
        super().__init__()
        self.words, self.positions = nn.Embedding(VOCABULARY, WIDTH), nn.Embedding(POSITIONS, WIDTH)
        self.layers = nn.CellList([Layer(context) for _ in range(LAYERS)])
        self.norm = nn.LayerNorm((WIDTH,), epsilon=1e-5)
        self.slots = ms.Tensor(np.arange(context, dtype=np.int32))

    def construct(self, token: ms.Tensor, position: ms.Tensor) -> ms.Tensor:
        """The logits of the next token. Both arguments are tensors, since each Python int would compile anew."""
        x = self.words(token.reshape(1)) + self.positions(position.reshape(1))
        penalty = (self.slots > position).astype(ms.float32) * -1e9
        for layer in self.layers:
            x = layer(x, position, penalty)
        return ops.dense(self.norm(x), self.words.embedding_table)[0]


def pretrained(context: int) -> GPT2:
    from huggingface_hub import hf_hub_download  # here, so that the network alone needs no extra
    from safetensors.numpy import load_file

    net, weights = GPT2(context), load_file(hf_hub_download(MODEL, "model.safetensors"))
    for name, parameter in net.parameters_and_names():
        if parameter.requires_grad:  # all but the cache
            array = weights["transformer." + ".".join(TORCH_NAMES.get(part, part) for part in name.split("."))]
            parameter.set_data(ms.Tensor(array.T if name.endswith(".weight") else array))  # stored as (in, out)
    return net


def generate(net: GPT2, prompt: list[int], count: int) -> Iterator[int]:
    """The likeliest next token, up to `count` times."""
    token = prompt[0]
    for position in range(len(prompt) + count - 1):
        logits = net(ms.Tensor(token, ms.int32), ms.Tensor(position, ms.int32))
        if position + 1 < len(prompt):
            token = prompt[position + 1]
        elif (token := int(logits.asnumpy().argmax())) == END_OF_TEXT:
            return
        else:
            yield token


def main() -> None:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompt", nargs="?", default="The best thing about a compiler is")
    parser.add_argument("--tokens", type=int, default=40, help="how many to add")
    options = parser.parse_args()
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    prompt = tokenizer.encode(options.prompt).ids or [END_OF_TEXT]
    if not 0 < options.tokens <= POSITIONS - len(prompt):
        parser.error(f"--tokens must be positive, and at most {POSITIONS} with the prompt's {len(prompt)}")
    ms.set_context(mode=ms.GRAPH_MODE)
    net = pretrained(len(prompt) + options.tokens)
    print(tokenizer.decode([*prompt, *generate(net, prompt, options.tokens)]))


if __name__ == "__main__":
    main()
