"""The embedded models, pinned by revision."""

from typing import NamedTuple


class Model(NamedTuple):
    revision: str
    precision: str


MODELS = {
    "HuggingFaceTB/SmolLM2-360M-Instruct": Model("a10cc1512eabd3dde888204e902eca88bddb4951", "int8"),
    # In int8 this one loses too much.
    "HuggingFaceTB/SmolLM2-135M-Instruct": Model("12fd25f77366fa6b3b4b768ec3050bf629380bac", "float32"),
}
