"""A file per wire format."""

from rasero.subjects.dialects.base import Dialect
from rasero.subjects.dialects.chat import Chat
from rasero.subjects.dialects.embedded import Embedded
from rasero.subjects.dialects.gemini import Gemini
from rasero.subjects.dialects.llama import Llama
from rasero.subjects.dialects.messages import Messages
from rasero.subjects.dialects.ollama import Ollama
from rasero.subjects.dialects.responses import Responses

DIALECTS: dict[str, Dialect] = {
    kind.__name__.lower(): kind() for kind in (Chat, Responses, Messages, Gemini, Ollama, Llama, Embedded)
}
