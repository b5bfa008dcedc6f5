"""A reply whose long texts stay in the store until they are asked for."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from rasero.core.records import Reply

SHORT = 500
"""Characters up to which a text is kept in memory."""

_FIELDS = tuple(field.name for field in fields(Reply))

Text = Literal["response", "reasoning"]


class Outline(NamedTuple):
    """What stays in memory of a long text."""

    length: int
    start: str
    end: str


def outline_of(text: str) -> Outline:
    return Outline(len(text), text[: SHORT // 2], text[-SHORT // 2 :])


class ShelvedReply(Reply):
    """Reads a long field from the store each time that it is used, so the store must still be open.

    In all else it is a `Reply`: it equals one, and is copied and pickled as one.
    """

    __slots__ = ("_id", "_load", "_outlines")
    _id: int
    _outlines: Mapping[str, Outline]
    _load: Callable[[int, str], Any]

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:  # Python calls this for a slot that is empty
            if name not in _FIELDS:
                raise AttributeError(f"a reply has no attribute {name!r}")
            return self._load(self._id, name)

    def __eq__(self, other: object) -> bool:
        return whole(self) == whole(other) if isinstance(other, Reply) else NotImplemented

    def __hash__(self) -> int:
        return hash(whole(self))

    def __reduce__(self) -> tuple[type[Reply], tuple[Any, ...]]:
        return Reply, tuple(getattr(self, name) for name in _FIELDS)


def shelved(reply: Reply, outlines: Mapping[str, Outline], id: int, load: Callable[[int, str], Any]) -> Reply:
    """Copies a reply without the fields that `outlines` names. `load(id, name)` gives each of those."""
    copy, fill = object.__new__(ShelvedReply), object.__setattr__
    for name in _FIELDS:
        if name not in outlines:
            fill(copy, name, getattr(reply, name))
    fill(copy, "_id", id)
    fill(copy, "_load", load)
    fill(copy, "_outlines", outlines)
    return copy


def whole(reply: Reply) -> Reply:
    """Gives the reply with all its fields in memory, for code that reads them many times."""
    return Reply(*(getattr(reply, name) for name in _FIELDS)) if isinstance(reply, ShelvedReply) else reply


def amended(reply: Reply, changes: Mapping[str, Any]) -> Reply:
    """Copies a reply with other values in some short fields. Its long texts stay where they are."""
    if not isinstance(reply, ShelvedReply):
        return replace(reply, **changes)
    copy = shelved(reply, reply._outlines, reply._id, reply._load)
    for name, value in changes.items():
        object.__setattr__(copy, name, value)
    return copy


def length_of(reply: Reply, text: Text) -> int:
    """Counts a text's characters without loading it."""
    outline = _outline(reply, text)
    return outline.length if outline else len(getattr(reply, text) or "")


def ends_of(reply: Reply, text: Text, each: int) -> tuple[str, str]:
    """Gives so many characters from each end of a text. It is loaded only if they are many."""
    if (outline := _outline(reply, text)) and each <= len(outline.start):
        return outline.start[:each], outline.end[-each:]
    loaded = getattr(reply, text) or ""
    return loaded[:each], loaded[-each:]


def _outline(reply: Reply, text: Text) -> Outline | None:
    outlines: Mapping[str, Outline] = getattr(reply, "_outlines", {})
    return outlines.get(text)
