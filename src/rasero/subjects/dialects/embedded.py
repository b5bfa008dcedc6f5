"""The requests that the embedded model's worker reads."""

from typing import ClassVar

from rasero.core.errors import BadInput, suggestion
from rasero.subjects.dialects.base import Dialect
from rasero.subjects.embedded.catalogue import MODELS


class Embedded(Dialect):
    fields: ClassVar = {"temperature": "temperature", "max_tokens": "max_tokens", "top_p": "top_p"}

    def check_model(self, model: str) -> None:
        if model not in MODELS:
            raise BadInput(f"no embedded model is named {model!r}. {suggestion(model, MODELS)}")
