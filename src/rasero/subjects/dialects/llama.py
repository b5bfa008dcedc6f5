"""llama-server: Chat Completions, and a way to see what its chat template adds."""

import re

from rasero.core.facts import ServerFacts
from rasero.subjects.dialects.base import Fetch, Turn
from rasero.subjects.dialects.chat import Chat

_SCAFFOLDING = re.compile(r"<[^<>]*>|\[/?[A-Z_]+\]|\b(?:system|user|assistant|model|probe)\b", re.IGNORECASE)


class Llama(Chat):
    def path(self, model: str, stream: bool) -> str:
        return "/v1/chat/completions"

    async def inspect(self, model: str, fetch: Fetch) -> ServerFacts:
        rendered = await fetch("/apply-template", self.conversation(None, [Turn("user", "probe")]))
        added = _SCAFFOLDING.sub(" ", rendered["prompt"]).split()
        return {"default_system": " ".join(added) if len(added) > 2 else None}
