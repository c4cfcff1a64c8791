"""examples/chat.py, with two layers of random weights, against a Llama in NumPy."""

import importlib
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit, softmax
from support import sample

import sporec as ms

WIDTH, KEY_WIDTH, HIDDEN, VOCABULARY, LAYERS = 576, 192, 40, 50, 2
SHAPES = {
    "input_layernorm": (WIDTH,),
    "self_attn.q_proj": (WIDTH, WIDTH),
    "self_attn.k_proj": (KEY_WIDTH, WIDTH),
    "self_attn.v_proj": (KEY_WIDTH, WIDTH),
    "self_attn.o_proj": (WIDTH, WIDTH),
    "post_attention_layernorm": (WIDTH,),
    "mlp.gate_proj": (HIDDEN, WIDTH),
    "mlp.up_proj": (HIDDEN, WIDTH),
    "mlp.down_proj": (WIDTH, HIDDEN),
}


@pytest.fixture
def chat(monkeypatch, graph_mode):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "examples")
    module = importlib.import_module("chat")
    monkeypatch.setattr(module, "LAYERS", LAYERS)
    return module


def random_weights():
    shapes = {f"layers.{number}.{name}": shape for number in range(LAYERS) for name, shape in SHAPES.items()}
    shapes |= {"embed_tokens": (VOCABULARY, WIDTH), "norm": (WIDTH,)}
    arrays = (sample(shape, seed=at) / shape[-1] ** (len(shape) / 2 - 0.5) for at, shape in enumerate(shapes.values()))
    return {f"model.{name}.weight": ms.Tensor(array, ms.bfloat16) for name, array in zip(shapes, arrays, strict=True)}


def logits_in_numpy(weights, tokens):
    def weight(name):
        return weights[f"model.{name}.weight"].float().asnumpy().astype(np.float64)

    def normed(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * weight(name)

    def heads(x):
        return np.repeat(x.reshape(len(x), -1, 64).swapaxes(0, 1), WIDTH // x.shape[1], 0)

    def turned(x):
        angles = np.outer(np.arange(len(tokens)), 100_000 ** -(np.arange(32) / 32))
        return (x[..., :32] + 1j * x[..., 32:]) * np.exp(1j * angles)

    x = weight("embed_tokens")[tokens]
    for layer in (f"layers.{number}." for number in range(LAYERS)):
        h = normed(x, layer + "input_layernorm")
        query, key, value = (heads(h @ weight(f"{layer}self_attn.{name}_proj").T) for name in "qkv")
        scores = (turned(query) @ turned(key).conj().swapaxes(1, 2)).real / 8
        mixed = softmax(np.where(np.tri(len(tokens)), scores, -np.inf), -1) @ value
        x = x + mixed.swapaxes(0, 1).reshape(x.shape) @ weight(layer + "self_attn.o_proj").T
        h = normed(x, layer + "post_attention_layernorm")
        gate, up = (h @ weight(f"{layer}mlp.{name}_proj").T for name in ("gate", "up"))
        x = x + (gate * expit(gate) * up) @ weight(layer + "mlp.down_proj").T
    return normed(x, "norm") @ weight("embed_tokens").T


@pytest.mark.cpu_only
@pytest.mark.parametrize(("dtype", "tolerance"), [(ms.bfloat16, 1e-4), (ms.int8, 0.2)])
def test_a_prompt_and_each_further_token(chat, dtype, tolerance):
    weights, tokens = random_weights(), [3, 41, 7, 7, 19, 0, 49, 12, 30]
    net, want = chat.Llama(weights, dtype), logits_in_numpy(weights, tokens)
    got = [net(ms.Tensor(tokens[:6], ms.int32))]
    got += [net(ms.Tensor(tokens[at : at + 1], ms.int32), ms.Tensor(at, ms.int32)) for at in range(6, len(tokens))]
    np.testing.assert_allclose([logits.asnumpy() for logits in got], want[5:], atol=tolerance)


@pytest.mark.cpu_only
def test_each_turn_of_a_longer_conversation_gives_the_likeliest_tokens(chat):
    weights = random_weights()
    net = chat.Llama(weights, ms.float32)
    for prompt in ([5, 9, 33], [5, 9, 33, 8, 1, 20, 21], [4] * 12):
        answer = list(chat.generate(net, prompt, 3))
        likeliest = logits_in_numpy(weights, prompt + answer)[len(prompt) - 1 :].argmax(-1).tolist()
        assert likeliest[:3] == [*answer, chat.END_OF_TURN][:3]
