"""A file per wire format."""

from rasero.subjects.dialects.base import Dialect
from rasero.subjects.dialects.chat import Chat
from rasero.subjects.dialects.embedded import Embedded
from rasero.subjects.dialects.ollama import Ollama

DIALECTS: dict[str, Dialect] = {"chat": Chat(), "ollama": Ollama(), "embedded": Embedded()}
