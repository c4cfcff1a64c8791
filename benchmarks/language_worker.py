"""One process of language.py. It answers each line of JSON with a number."""

from __future__ import annotations

import ctypes
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import mindspore as ms

sys.path.append(str(Path(__file__).parents[1] / "examples"))

import chat

PROMPT_TOKENS, FURTHER_TOKENS = 256, 32
GGUF_NAMES = {
    "model.embed_tokens": "token_embd",
    "model.norm": "output_norm",
    "model.layers": "blk",
    "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm",
    "self_attn.o_proj": "attn_output",
    **{f"self_attn.{name}_proj": f"attn_{name}" for name in "qkv"},
    **{f"mlp.{name}_proj": f"ffn_{name}" for name in ("gate", "up", "down")},
}

Model = Callable[[list[int], int], np.ndarray]  # from tokens and the first one's position, to the last one's logits


def with_sporec(dtype: str) -> Model:
    ms.set_context(mode=ms.GRAPH_MODE)
    net = chat.Llama(chat.published_weights(), getattr(ms, dtype))

    def model(tokens: list[int], position: int) -> np.ndarray:
        return net(ms.Tensor(tokens, ms.int32), ms.Tensor(position, ms.int32) if position else None).asnumpy()

    return model


def write_gguf(path: str, form: str) -> None:
    import gguf

    weights, kind = chat.published_weights(), gguf.GGMLQuantizationType[form]
    vocabulary, width = weights["model.embed_tokens.weight"].shape
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_tokenizer_model("none")
    writer.add_vocab_size(vocabulary)
    writer.add_context_length(chat.CONTEXT)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(weights["model.layers.0.mlp.up_proj.weight"].shape[0])
    writer.add_block_count(chat.LAYERS)
    writer.add_head_count(chat.HEADS)
    writer.add_head_count_kv(chat.KEY_HEADS)
    writer.add_layer_norm_rms_eps(chat.EPSILON)
    writer.add_rope_freq_base(chat.ROPE_BASE)
    for name, tensor in weights.items():
        array = tensor.float().asnumpy()
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbours, and not the halves of a head
            array = array.reshape(-1, 2, chat.HEAD_WIDTH // 2, width).swapaxes(1, 2).reshape(array.shape)
        for published, own in GGUF_NAMES.items():
            name = name.replace(published, own)
        if array.ndim == 2:
            writer.add_tensor(name, gguf.quantize(array, kind), raw_dtype=kind)
        else:
            writer.add_tensor(name, array)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def with_llama_cpp(form: str, attention: str) -> Model:
    import llama_cpp as llama

    if not Path(path := f"{form}.gguf").exists():
        write_gguf(path, form)
    llama.llama_backend_init()
    weights = llama.llama_model_load_from_file(path.encode(), llama.llama_model_default_params())
    settings = llama.llama_context_default_params()
    settings.n_ctx, settings.flash_attn_type = chat.CONTEXT, int(attention == "flash")
    settings.n_threads = settings.n_threads_batch = len(os.sched_getaffinity(0))
    context = llama.llama_init_from_model(weights, settings)
    vocabulary = llama.llama_vocab_n_tokens(llama.llama_model_get_vocab(weights))

    def model(tokens: list[int], position: int) -> np.ndarray:
        llama.llama_memory_seq_rm(llama.llama_get_memory(context), 0, position, -1)
        numbers = (ctypes.c_int32 * len(tokens))(*tokens)
        if status := llama.llama_decode(context, llama.llama_batch_get_one(numbers, len(tokens))):
            raise RuntimeError(f"llama_decode gave {status}")
        return np.ctypeslib.as_array(llama.llama_get_logits_ith(context, -1), (vocabulary,)).copy()

    return model


def text_tokens() -> list[int]:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    text = (Path(__file__).parents[1] / "LICENSE").read_text(encoding="utf-8")
    tokenizer = Tokenizer.from_file(hf_hub_download(chat.MODEL, "tokenizer.json"))
    return tokenizer.encode(" ".join(text.split())).ids[: PROMPT_TOKENS + FURTHER_TOKENS]


def serve(runner: str, *settings: str) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # frameworks print
    requests = map(json.loads, sys.stdin)
    model, tokens = None, text_tokens()
    for request in requests:
        # Only now, so that the processes do not all load at once.
        model = model or {"sporec": with_sporec, "llama.cpp": with_llama_cpp}[runner](*settings)
        logits: list[Any] = []
        started = time.perf_counter()
        if request.get("time") != "token":
            logits.append(model(tokens[:PROMPT_TOKENS], 0))
        if request.get("time") != "prompt":
            logits += [model([tokens[at]], at) for at in range(PROMPT_TOKENS, len(tokens))]
        seconds = (time.perf_counter() - started) / len(logits)
        if "save" in request:
            np.save(request["save"], logits)
        print(seconds, file=replies)


if __name__ == "__main__":
    serve(*sys.argv[1:])
