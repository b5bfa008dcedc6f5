"""Real Ollama and llama-server processes, on loopback, serving the 135M model."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CHATML = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"
NAMES = {
    "embed_tokens": "token_embd", "norm": "output_norm", "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm", "q_proj": "attn_q", "k_proj": "attn_k", "v_proj": "attn_v",
    "o_proj": "attn_output", "gate_proj": "ffn_gate", "up_proj": "ffn_up", "down_proj": "ffn_down",
}  # fmt: skip


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@contextmanager
def serving(command, ready_url, env=None):
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        for _ in range(600):
            assert process.poll() is None, f"{command[0]} died"
            with suppress(OSError), build_opener(ProxyHandler({})).open(ready_url, timeout=5):
                break
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait()


def write_gguf(path):
    import gguf

    from rasero.subjects.embedded.weights import downloaded, tensors, vocabulary

    source = downloaded(MODEL)
    config = json.loads((source / "config.json").read_text())
    tokenizer = json.loads((source / "tokenizer.json").read_text("utf-8"))
    tokens, special = vocabulary(source), {token["id"] for token in tokenizer["added_tokens"]}
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    out = gguf.GGUFWriter(path, "llama")
    out.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_block_count(config["num_hidden_layers"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(heads["q_proj"])
    out.add_head_count_kv(heads["k_proj"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types([3 if id in special else 1 for id in range(len(tokens))])
    out.add_token_merges(
        [merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]]
    )
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)
    out.add_chat_template(
        "{% if messages[0].role != 'system' %}<|im_start|>system\nYou are a tiny robot.<|im_end|>\n{% endif %}"
        "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
        "<|im_start|>assistant\n"
    )
    for name, weights in tensors(source / "model.safetensors").items():
        parts = name.split(".")
        if count := heads.get(parts[-2]):  # llama.cpp interleaves the two rotary halves
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        layer = f"blk.{parts[2]}." if parts[1] == "layers" else ""
        out.add_tensor(f"{layer}{NAMES[parts[-2]]}.weight", weights.astype("f2") if weights.ndim > 1 else weights)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
    return path


@pytest.fixture(scope="session")
def gguf_file(tmp_path_factory):
    """A function, so that nothing is built for a server that is not installed."""
    return cache(lambda: write_gguf(tmp_path_factory.mktemp("gguf") / "smol.gguf"))


@pytest.fixture(scope="session")
def ollama(gguf_file, tmp_path_factory):
    """Serves `smol`, and `pirate`, whose Modelfile has a system prompt."""
    binary, home, host = program("ollama"), tmp_path_factory.mktemp("ollama"), f"127.0.0.1:{free_port()}"
    env = os.environ | {"OLLAMA_NO_CLOUD": "1", "OLLAMA_HOST": host, "OLLAMA_MODELS": str(home), "HOME": str(home)}
    with serving([binary, "serve"], f"http://{host}/api/tags", env):
        for name, text in {
            "smol": f'FROM {gguf_file()}\nTEMPLATE """{CHATML}"""\n',
            "pirate": "FROM smol\nSYSTEM Speak like a pirate.\n",
        }.items():
            (home / "Modelfile").write_text(text)
            subprocess.run([binary, "create", name, "-f", home / "Modelfile"], env=env, check=True, capture_output=True)
        yield f"http://{host}"


@contextmanager
def llama_serving(gguf_file, *more):
    binary, port = program("llama-server"), free_port()
    options = ["--host", "127.0.0.1", "--port", str(port), "--offline", "--no-ui", "-c", "2048", "-t", "1"]
    with serving([binary, "-m", gguf_file(), "--alias", "smol", *options, *more], f"http://127.0.0.1:{port}/health"):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="session")
def llama_server(gguf_file):
    with llama_serving(gguf_file) as url:
        yield url


@pytest.fixture(scope="module")
def llama_server_with_tools(gguf_file):
    with llama_serving(gguf_file, "--chat-template-file", Path(__file__).with_name("tools.jinja")) as url:
        yield url
