"""Embed sentences with all-MiniLM-L6-v2. One compile serves every batch and length. Needs the `models` extra."""

import argparse
from collections.abc import Callable

import numpy as np

import mindspore as ms
from mindspore import nn, ops

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
VOCABULARY, POSITIONS, LAYERS, WIDTH, HEADS = 30522, 512, 6, 384, 12
HEAD_WIDTH = WIDTH // HEADS
MAX_TOKENS = 256  # where the model's authors cut a text
SENTENCES = ["A man is playing a guitar.", "Someone strums an instrument on stage.", "Interest rates rose again."]
TORCH_NAMES = {
    "words": "embeddings.word_embeddings",
    "positions": "embeddings.position_embeddings",
    "segments": "embeddings.token_type_embeddings",
    "norm": "embeddings.LayerNorm",
    "layers": "encoder.layer",
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "output_norm": "output.LayerNorm",
    "embedding_table": "weight",
    "gamma": "weight",
    "beta": "bias",
}


def split_heads(x: ms.Tensor) -> ms.Tensor:
    return x.reshape(x.shape[0], x.shape[1], HEADS, HEAD_WIDTH).swapaxes(1, 2)


class Layer(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Dense(WIDTH, WIDTH) for _ in range(4))
        self.up, self.down = nn.Dense(WIDTH, 4 * WIDTH), nn.Dense(4 * WIDTH, WIDTH)
        self.attention_norm, self.output_norm = (nn.LayerNorm((WIDTH,), epsilon=1e-12) for _ in range(2))

    def construct(self, x: ms.Tensor, penalty: ms.Tensor) -> ms.Tensor:
        query, key, value = split_heads(self.query(x)), split_heads(self.key(x)), split_heads(self.value(x))
        attention = ops.softmax(query @ key.swapaxes(2, 3) * HEAD_WIDTH**-0.5 + penalty)
        x = self.attention_norm(x + self.mix((attention @ value).swapaxes(1, 2).reshape(x.shape)))
        return self.output_norm(x + self.down(ops.gelu(self.up(x))))


class MiniLM(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.words, self.positions, self.segments = (nn.Embedding(rows, WIDTH) for rows in (VOCABULARY, POSITIONS, 2))
        self.norm = nn.LayerNorm((WIDTH,), epsilon=1e-12)
        self.layers = nn.CellList([Layer() for _ in range(LAYERS)])

    def construct(self, tokens: ms.Tensor, mask: ms.Tensor) -> ms.Tensor:
        """A unit vector for each row of tokens. `mask` is 1 on tokens and 0 on padding."""
        positions = self.positions.embedding_table[: tokens.shape[1]]
        x = self.norm(self.words(tokens) + positions + self.segments.embedding_table[0])
        penalty = (mask[:, None, None, :] - 1) * 1e9
        for layer in self.layers:
            x = layer(x, penalty)
        total = (x * mask[:, :, None]).sum(1)
        return total / ops.sqrt((total * total).sum(1))[:, None]


def pretrained() -> Callable[[list[str]], np.ndarray]:
    """A function from sentences to their embeddings."""
    from huggingface_hub import hf_hub_download  # here, so that the network alone needs no extra
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    net, weights = MiniLM(), load_file(hf_hub_download(MODEL, "model.safetensors"))
    for name, parameter in net.parameters_and_names():
        parameter.set_data(ms.Tensor(weights[".".join(TORCH_NAMES.get(part, part) for part in name.split("."))]))
    net.set_inputs(ms.Tensor(shape=[None, None], dtype=ms.int32), ms.Tensor(shape=[None, None], dtype=ms.float32))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    def embed(sentences: list[str]) -> np.ndarray:
        rows = tokenizer.encode_batch(sentences)
        tokens, mask = np.int32([row.ids for row in rows]), np.float32([row.attention_mask for row in rows])
        return net(ms.Tensor(tokens), ms.Tensor(mask)).asnumpy()

    return embed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", nargs="*", default=SENTENCES, help="each is compared with the first")
    parser.add_argument("--device", default="CPU", choices=["CPU", "GPU"])
    options = parser.parse_args()
    sentences = options.sentences
    ms.set_context(mode=ms.GRAPH_MODE, device_target=options.device)
    embed = pretrained()
    for sentence, similarity in zip(sentences, embed(sentences) @ embed(sentences[:1])[0], strict=True):
        print(f"{similarity:6.3f}  {sentence}")


if __name__ == "__main__":
    main()
