"""Download a Llama-style model and convert it for CTranslate2, once, with NumPy and no torch."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from huggingface_hub import cached_assets_path, snapshot_download
from numpy.typing import NDArray

from rasero.subjects.embedded.catalogue import MODELS

_FILES = ["config.json", "tokenizer.json", "model.safetensors"]


def downloaded(name: str) -> Path:
    return Path(str(snapshot_download(name, revision=MODELS[name].revision, allow_patterns=_FILES)))


def converted(name: str) -> Path:
    revision, precision = MODELS[name]
    target = cached_assets_path("rasero", revision) / precision
    if not target.exists():
        source = downloaded(name)
        # Built aside and renamed, so that an interrupted conversion is never taken for a model.
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            folder = Path(scratch) / "model"
            folder.mkdir()
            spec = _spec(source)
            spec.validate()
            spec.optimize(quantization=precision)
            spec.save(str(folder))
            shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
            if not target.exists():
                folder.rename(target)
    return target


def tensors(path: Path) -> dict[str, NDArray[np.float32]]:
    """A BF16 value is the top half of a float32."""
    data = np.memmap(path, np.uint8, "r")
    start = 8 + int.from_bytes(bytes(data[:8]), "little")
    header = json.loads(bytes(data[8:start]))
    header.pop("__metadata__", None)
    found = {}
    for name, entry in header.items():
        low, high = (start + offset for offset in entry["data_offsets"])
        halves = np.array(data[low:high]).view("<u2").astype(np.uint32)
        found[name] = (halves << 16).view(np.float32).reshape(entry["shape"])
    return found


def vocabulary(folder: Path) -> list[str]:
    ids = json.loads((folder / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    return sorted(ids, key=ids.get)


def _spec(source: Path) -> Any:
    config = json.loads((source / "config.json").read_text("utf-8"))
    weights = tensors(source / "model.safetensors")
    spec = specs.TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        activation=specs.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=config["rope_theta"],
        num_heads_kv=config["num_key_value_heads"],
    )
    decoder = spec.decoder
    decoder.scale_embeddings = False
    decoder.embeddings.weight = decoder.projection.weight = weights["model.embed_tokens.weight"]
    decoder.layer_norm.gamma = weights["model.norm.weight"]
    for number, layer in enumerate(decoder.layer):
        parts = {name.split(".")[-2]: w for name, w in weights.items() if f".layers.{number}." in name}
        layer.self_attention.layer_norm.gamma = parts["input_layernorm"]
        layer.self_attention.linear[0].weight = np.concatenate([parts["q_proj"], parts["k_proj"], parts["v_proj"]])
        layer.self_attention.linear[1].weight = parts["o_proj"]
        layer.ffn.layer_norm.gamma = parts["post_attention_layernorm"]
        layer.ffn.linear_0.weight = parts["gate_proj"]
        layer.ffn.linear_0_noact.weight = parts["up_proj"]
        layer.ffn.linear_1.weight = parts["down_proj"]
    spec.register_vocabulary(vocabulary(source))
    spec.config.bos_token, spec.config.eos_token = "<|im_start|>", "<|im_end|>"
    spec.config.unk_token = "<|endoftext|>"
    spec.config.layer_norm_epsilon = config["rms_norm_eps"]
    return spec
