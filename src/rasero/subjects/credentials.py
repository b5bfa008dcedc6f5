"""API keys, from the environment or a .env file."""

import io
import os
import re
from pathlib import Path

from rasero.core.errors import BadInput
from rasero.files.text import read_text
from rasero.subjects.route import Route


def key_for(route: Route, folder: Path) -> str | None:
    """Find the route's API key, if it needs one: in the environment, then the study's .env, then ./.env."""
    if not route.key_variables:
        return None
    for variables in (os.environ, _dotenv(folder), _dotenv(Path())):
        for name in route.key_variables:
            if key := (variables.get(name) or "").strip():
                if not (key.isascii() and key.isprintable()):
                    raise BadInput(f"{name} holds a line break or an odd character. Copy the key again.")
                return key
    raise BadInput(f"{' or '.join(route.key_variables)} is not set. Set it in the environment or in {folder / '.env'}.")


def without_key(text: str, key: str | None, *, is_reply: bool = False) -> str:
    """Mask the key wherever a server echoes it, escaped as JSON or not.

    In a reply, a dummy key such as "anything" is left alone, because there it is an ordinary word.
    """
    if not key or len(key) < 8 or (is_reply and key.isalpha() and len(key) < 16):
        return text
    spellings = (c if c.isalnum() else rf"(?:\\?{re.escape(c)}|(?i:\\u{ord(c):04x}))" for c in key)
    return re.sub("".join(spellings), "[key]", text)


def _dotenv(folder: Path) -> dict[str, str | None]:
    if not (folder / ".env").is_file():
        return {}
    from dotenv import dotenv_values

    return dotenv_values(stream=io.StringIO(read_text(folder / ".env"), newline=None), interpolate=False)
