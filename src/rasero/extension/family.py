"""A family generates unlimited items. Any one is reachable by (seed, level, index)."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json, Reply, Verdict
from rasero.core.words import Language, Words
from rasero.files.jsonl import as_stored
from rasero.grading.reasons import Unanswered

LEVELS = range(1, 9)
"""All the levels that a family may have."""
USUAL_LEVELS = range(1, 6)
Level = Annotated[int, Field(ge=LEVELS[0], le=LEVELS[-1])]
MAX_COUNT = 100_000

_JUDGED_BY = "judged_by"
"""The tag that seals who judges an item, so that the grader never stands in for a family that is not installed."""
_ROW_COLUMNS = ("id", "prompt", "response", "status", "lang")


class Sizes(NamedTuple):
    """How large a family's items are, in a unit that a reader can picture."""

    unit: Words
    """In the plural: `Words("steps", "pasos")`."""
    by_level: Sequence[int]
    """The size at each level, from level 1."""

    def at(self, level: int) -> int:
        """Gives the size at a level."""
        return self.by_level[level - 1]

    @property
    def levels(self) -> range:
        """The levels that have a size."""
        return range(1, len(self.by_level) + 1)


def levels_of(family: "Family") -> range:
    """Gives a family's levels. A plug-in that keeps something other than a range in `levels` has the usual five."""
    return family.levels if isinstance(family.levels, range) else USUAL_LEVELS


def is_generated(item: Item) -> bool:
    """Says whether a family made the item. A bank's row may have the same tags, and has an id of its own."""
    tags = item.tags
    has_numbers = all(isinstance(tags.get(name), int) for name in ("level", "index", "version"))
    return has_numbers and item.id.startswith(f"{tags.get('family')}/L{tags['level']}/")


def is_judged_by_family(item: Item) -> bool:
    """Says whether the item was made by a family that judges its own."""
    return item.tags.get(_JUDGED_BY) == "family" and "family" in item.tags


class Family(ABC):
    """Generates items at several levels. A subclass sets `name` and writes `compose`, and may write `judge`."""

    name: str
    """Such as `mine/blocks`. Studies choose the family by it, and its items' ids start with it."""
    version: int = 1
    """Raised whenever the same (seed, level, index) would give another item."""
    levels: range = USUAL_LEVELS
    """The levels that it has: 1 to 5, or up to `range(1, 9)`."""
    level_sizes: Sizes | None = None
    """Its size at each level. With it, a report says in that unit where a model breaks. It is no part of an item."""

    @abstractmethod
    def compose(self, draws: Draws, level: int, language: Language) -> tuple[Words, Json, Json]:
        """Makes one item's prompt, key and tags, with no randomness but `draws`."""

    def judge(self, item: Item, reply: Reply) -> Verdict:
        """Judges a reply to one of the family's items. Leave it out, and the protocol judges them.

        It is called for replies that are whole and not empty, and may raise Unanswered. The same arguments must
        always give the same verdict.
        """
        raise NotImplementedError(f"{self.name} does not judge its own items")

    @property
    def judges(self) -> bool:
        """Whether the family has a `judge` of its own."""
        return type(self).judge is not Family.judge

    def verdict(self, item: Item, reply: Reply) -> Verdict:
        """Judges any reply: by `judge`, unless it is empty or its call ended badly, which is no answer."""
        if reply.status != "ok":
            return Unanswered(reply.status).verdict()
        if not reply.response.strip():
            return Unanswered("empty").verdict()
        try:
            return self.judge(item, reply)
        except Unanswered as nothing:
            return nothing.verdict()

    def item(self, seed: int, level: int, index: int, language: Language = "en") -> Item:
        """Makes the item at one index."""
        if level not in (levels := levels_of(self)):
            raise BadInput(f"level {level} is out of range for {self.name}. Choose from {levels[0]} to {levels[-1]}.")
        prompt, key, tags = self.compose(self._item_draws(seed, level, index), level, language)
        content = hashlib.sha256(prompt.en.encode()).hexdigest()[:12]
        tags = {"family": self.name, "level": level, **tags, "index": index, "version": self.version}
        if self.judges:
            key, tags = as_stored(key), tags | {_JUDGED_BY: "family"}
            if taken := [name for name in key if name in tags or name in _ROW_COLUMNS]:
                raise BadInput(f"{self.name}: `check` would mix up the key's {taken[0]!r} with a column. Rename it.")
        return Item(f"{self.name}/L{level}/{index:04}-{content}", prompt.say(language), key, tags)

    def _item_draws(self, seed: int, level: int, index: int) -> Draws:
        return Draws(self.name, self.version, seed, level, index)

    def regenerated(self, item: Item, seed: int, language: Language, fields: Sequence[str]) -> Json | None:
        """Makes again the prompt and those fields of the key. None if an earlier version of the family made the item.

        Where the family judges, any field may decide a verdict, so all are given.
        """
        if item.tags["version"] in range(1, self.version):
            return None
        again = self.item(seed, item.tags["level"], item.tags["index"], language)
        if is_judged_by_family(item):
            fields = list(again.key | item.key)
        return {"prompt": again.prompt} | {field: again.key.get(field) for field in fields}

    def items(self, seed: int, level: int, count: int, language: Language = "en", start: int = 0) -> Iterator[Item]:
        """Makes `count` distinct items. An index that repeats an earlier item is passed over."""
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
