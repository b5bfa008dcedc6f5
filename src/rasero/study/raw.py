"""How a raw response lies in the table `tries`: a long one as a zlib BLOB of its UTF-8, a short one as text."""

import zlib

from rasero.files.jsonl import storable

SHORT = 1000
"""Below this many characters, compressing costs more time than it saves room."""
_LEVEL = 2


def packed(raw: str | None) -> str | bytes | None:
    if raw is None or len(raw) < SHORT:
        return raw
    try:
        return zlib.compress(raw.encode(), _LEVEL)
    except UnicodeEncodeError:
        return packed(storable(raw))


def unpacked(cell: str | bytes | None) -> str | None:
    return zlib.decompress(cell).decode() if isinstance(cell, bytes) else cell
