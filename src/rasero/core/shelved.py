"""A reply whose long texts stay in the store until they are asked for."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any, Literal

from rasero.core.records import Json, Reply

SHORT = 500
"""Characters up to which a text is kept in memory."""

_FIELDS = tuple(field.name for field in fields(Reply))


class ShelvedReply(Reply):
    """Reads a long field from the store each time that it is used, so the store must still be open.

    In all else it is a `Reply`: it equals one, and is copied and pickled as one.
    """

    __slots__ = ("_id", "_lengths", "_load")
    _id: int
    _lengths: Mapping[str, int]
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


def shelved(cells: Json, lengths: Mapping[str, int], id: int, load: Callable[[int, str], Any]) -> Reply:
    """Makes a reply without the fields that `lengths` names. `load(id, name)` gives each of those."""
    reply = object.__new__(ShelvedReply)
    for name, value in (cells | {"_id": id, "_lengths": lengths, "_load": load}).items():
        if name not in lengths:
            object.__setattr__(reply, name, value)
    return reply


def whole(reply: Reply) -> Reply:
    """Gives the reply with all its fields in memory, for code that reads them many times."""
    return Reply(*(getattr(reply, name) for name in _FIELDS)) if isinstance(reply, ShelvedReply) else reply


def length_of(reply: Reply, text: Literal["response", "reasoning"]) -> int:
    """Counts a text's characters without loading it."""
    lengths: Mapping[str, int] = getattr(reply, "_lengths", {})
    return lengths.get(text) or len(getattr(reply, text) or "")
