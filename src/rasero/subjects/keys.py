"""API keys, from the environment or a .env file."""

import io
import os
from pathlib import Path

from rasero.errors import BadInput
from rasero.subjects.route import Route
from rasero.tables.text import read_text


def key_for(route: Route, folder: Path) -> str | None:
    """None if the route needs no key. The environment wins over the study's .env, and that over ./.env."""
    if not route.key_variables:
        return None
    for variables in (os.environ, _dotenv(folder), _dotenv(Path())):
        for name in route.key_variables:
            if key := (variables.get(name) or "").strip():
                if not (key.isascii() and key.isprintable()):
                    raise BadInput(f"{name} holds a line break or an odd character. Copy the key again.")
                return key
    raise BadInput(f"{' or '.join(route.key_variables)} is not set. Set it in the environment or in {folder / '.env'}.")


def _dotenv(folder: Path) -> dict[str, str | None]:
    if not (folder / ".env").is_file():
        return {}
    from dotenv import dotenv_values

    return dotenv_values(stream=io.StringIO(read_text(folder / ".env"), newline=None), interpolate=False)
