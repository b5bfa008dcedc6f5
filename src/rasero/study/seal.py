"""The seal: a salted SHA-256 that proves later that no prompt, key or tolerance moved."""

import hashlib
import json
from collections.abc import Iterable

from rasero.core.records import Item

_CANONICAL = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def seal_of(items: Iterable[Item], salt: str) -> str:
    """The salt, then a line of canonical JSON per item. Without a salt, short keys could be guessed."""
    digest = hashlib.sha256(f"{salt}\n".encode())
    for item in items:
        digest.update(f"{_CANONICAL.encode([item.id, item.prompt, item.key, item.tags])}\n".encode())
    return digest.hexdigest()


def digest_of(value: object) -> str:
    return hashlib.sha256(_CANONICAL.encode(value).encode()).hexdigest()
