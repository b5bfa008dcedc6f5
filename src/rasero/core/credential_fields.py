"""Recognise a credential in a table of settings, such as a request's body, by its name or its shape."""

import re
from collections.abc import Iterator
from typing import Any

MASK = "[key]"

_NAME = re.compile(
    r"""(?: (?:api|access|secret|private|auth|client|app|account|license|subscription|master|virtual|provider)
            _?(?:key|token)s?(?:_id)?
          | (?:bearer|session|refresh|security|id|oauth|user|hf|gateway)_token
          | (?:^|_)(?:secret|password|passwd|passphrase|credentials?|authorization|cookie|jwt|bearer|auth)
        )$""",
    re.VERBOSE,
)
_VAGUE_NAME = re.compile(r"(?<!cache_)(?:key|token)s?$")
"""Holds a credential only if the value looks random: `eos_token` holds none."""
_SHAPE = re.compile(
    r"""(?:Bearer|Basic)\ (?=\S*\d)[\w.~+/=-]{12,}
      | (?:sk|xai|pplx|tgp|gsk|hf|nvapi)[-_][\w-]{16,}     # vendors' prefixes
      | AIza[\w-]{30,}
      | eyJ[\w-]+\.[\w-]+\.[\w-]+                          # a JSON Web Token
    """,
    re.VERBOSE,
)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w.~+/=-]{16,}")
_SCHEMAS = ("response_format", "json_schema", "guided_json", "responseSchema", "responseJsonSchema", "properties")
"""In these a name such as `password` describes the reply that is wanted."""


def is_credential(name: str, value: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", name).lower()
    is_named = _NAME.search(words) or (_VAGUE_NAME.search(words) and _RANDOM.fullmatch(value))
    return bool(value and (is_named or _SHAPE.fullmatch(value)))


def credentials_in(settings: Any, name: str = "") -> Iterator[str]:
    if isinstance(settings, dict) and name not in _SCHEMAS:
        for field, value in settings.items():
            yield from credentials_in(value, field)
    elif isinstance(settings, list):
        for value in settings:
            yield from credentials_in(value, name)
    elif isinstance(settings, str) and settings != MASK and is_credential(name, settings):
        yield settings


def masked(settings: Any, name: str = "") -> Any:
    """Return the settings as they may be recorded, with a mask in the place of each credential."""
    if isinstance(settings, dict) and name not in _SCHEMAS:
        return {field: masked(value, field) for field, value in settings.items()}
    if isinstance(settings, list):
        return [masked(value, name) for value in settings]
    return MASK if isinstance(settings, str) and is_credential(name, settings) else settings


def without_credentials(settings: dict[str, Any]) -> dict[str, Any]:
    """Return what shapes a reply. A credential does not, so it may be changed or removed at any time."""
    kept = {}
    for name, value in masked(settings).items():
        if isinstance(value, dict) and value and name not in _SCHEMAS:
            if inner := without_credentials(value):
                kept[name] = inner
        elif value != MASK:
            kept[name] = value
    return kept
