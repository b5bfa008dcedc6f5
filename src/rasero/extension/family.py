"""A family generates unlimited items. Any one is reachable by (seed, level, index)."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json
from rasero.core.words import Language, Words

LEVELS = range(1, 6)
Level = Annotated[int, Field(ge=LEVELS[0], le=LEVELS[-1])]
MAX_COUNT = 100_000


class Family(ABC):
    name: str
    version: int = 1
    """Raised whenever the same (seed, level, index) would give another item."""

    @abstractmethod
    def compose(self, draws: Draws, level: int, language: Language) -> tuple[Words, Json, Json]:
        """The prompt, the key and the tags."""

    def item(self, seed: int, level: int, index: int, language: Language = "en") -> Item:
        if level not in LEVELS:
            raise BadInput(f"level {level} is out of range. Choose from {LEVELS[0]} to {LEVELS[-1]}.")
        prompt, key, tags = self.compose(Draws(self.name, self.version, seed, level, index), level, language)
        content = hashlib.sha256(prompt.en.encode()).hexdigest()[:12]
        tags = {"family": self.name, "level": level, **tags, "index": index, "version": self.version}
        return Item(f"{self.name}/L{level}/{index:04}-{content}", prompt.say(language), key, tags)

    def regenerated(self, item: Item, seed: int, language: Language, fields: Sequence[str]) -> Json | None:
        """The prompt and those fields of the key, unless another version of the family made the item."""
        if item.tags["version"] in range(1, self.version):
            return None
        again = self.item(seed, item.tags["level"], item.tags["index"], language)
        return {"prompt": again.prompt} | {field: again.key.get(field) for field in fields}

    def items(self, seed: int, level: int, count: int, language: Language = "en", start: int = 0) -> Iterator[Item]:
        """`count` distinct items. An index that repeats an earlier item is passed over."""
        if not 1 <= count <= MAX_COUNT:
            raise BadInput(f"cannot make {count} items. Ask for 1 to {MAX_COUNT}.")
        seen: set[str] = set()
        index = start
        while len(seen) < count:
            item = self.item(seed, level, index, language)
            index += 1
            if (content := item.id.rpartition("-")[2]) not in seen:
                seen.add(content)
                yield item
            elif index - start > 10 + 1.05 * len(seen):
                raise BadInput(
                    f"{self.name} runs out of distinct items at level {level} after about {len(seen)}, "
                    f"short of {count}. Ask for fewer, or raise the level."
                )
