"""The errors that users are meant to see, each told in a line or two."""

from collections.abc import Iterable


class RaseroError(Exception):
    """Something failed that was not the input's fault, such as a full disk. Exit status 1."""


class BadInput(RaseroError):
    """The message names the file, the place and the fix. Exit status 2."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown name": the nearest names, or else the choices."""
    from difflib import get_close_matches  # slow to import, and only an error needs it

    names = list(known)
    if near := get_close_matches(typed[:200], names, n=3, cutoff=0.55):
        return f"Did you mean {' or '.join(near)}?"
    return f"Choose from: {some(names, 16)}." if names else "There are none to choose from."


def some(names: Iterable[str], shown: int = 5) -> str:
    listed = list(names)
    rest = f" and {len(listed) - shown} more" if len(listed) > shown else ""
    return ", ".join(listed[:shown]) + rest


def clip(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
