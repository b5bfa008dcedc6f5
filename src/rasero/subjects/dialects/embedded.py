"""The requests that the embedded model's worker reads, and its replies."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rasero.core.errors import BadInput, suggestion
from rasero.core.records import Json, Status
from rasero.subjects.dialects.base import Dialect
from rasero.subjects.embedded.catalogue import MODELS
from rasero.subjects.output import Output, Usage


class Embedded(Dialect):
    fields: ClassVar = {"temperature": "temperature", "max_tokens": "max_tokens", "top_p": "top_p"}
    endings: ClassVar[Mapping[str, Status]] = {"stop": "ok", "length": "truncated", "timeout": "timeout"}

    def read(self, events: Sequence[Json]) -> Output:
        said = events[0]
        usage = Usage(said["input_tokens"], said["output_tokens"])
        return Output(self.ending(said["finish_reason"]), said["response"], usage=usage)

    def check_model(self, model: str) -> None:
        if model not in MODELS:
            raise BadInput(f"no embedded model is named {model!r}. {suggestion(model, MODELS)}")
