"""A route's credentials: its API key, and any that its headers or its body carry."""

import base64
import io
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from rasero.core.credential_fields import credentials_in, is_credential
from rasero.core.errors import BadInput
from rasero.files.text import read_text
from rasero.subjects.route import Route
from rasero.subjects.secrets import Secrets

_PRIVATE_HEADER = re.compile(r"auth|secret|passw|signature|(?:^|[-_])(?:key|token)(?:$|[-_])", re.IGNORECASE)
_RANDOM_RUN = re.compile(r"(?:[A-Za-z]\d.*?){4}|(?=[A-Za-z]*+\d)[A-Za-z\d]{24}")
"""Letters and digits that take turns, or very many of them, as in no name, date or version."""
_SCHEME = re.compile(r"^(?:bearer|basic|token|key|api-?key) +", re.IGNORECASE)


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


def secrets_of(route: Route, key: str | None) -> Secrets:
    """Gather every credential that the route's requests carry."""
    in_body = credentials_in([route.subject.extra, route.provider.body])
    carried = [*in_body, *_in_headers(route.provider.headers)]
    return Secrets([key or "", *(part for value in carried for part in parts_of(value))])


def known_secrets(route: Route, folder: Path) -> Secrets:
    """Gather the route's credentials, whether or not its key is set."""
    try:
        return secrets_of(route, key_for(route, folder))
    except BadInput:
        return secrets_of(route, None)


def refuse_exposed_key(route: Route, folder: Path) -> None:
    """Raise BadInput if a credential stands where it would be recorded as one of the subject's conditions."""
    request = route.recorded(route.request(""))
    if known_secrets(route, folder).hide_in_reply(request) != request:
        raise BadInput(
            f"{folder / 'study.toml'}: subject {route.subject.name!r}: its API key is written in its settings or "
            "in its provider's body, which are stored and published. Remove it: key_variable sends it. If the server "
            "wants it in the body, put it in a field such as api_key, which is never recorded."
        )


def parts_of(credential: str) -> Iterator[str]:
    """Give what a server may echo of a credential: the token without its scheme, and the password in a Basic one."""
    yield (token := _SCHEME.sub("", credential.strip()))
    if credential.lower().startswith("basic "):
        with suppress(ValueError):
            user, _, password = base64.b64decode(token, validate=True).decode().partition(":")
            yield password or user


def _in_headers(headers: Mapping[str, str]) -> Iterator[str]:
    for name, value in headers.items():
        if name.lower() == "cookie":
            yield from (cookie.partition("=")[2] for cookie in value.split(";"))
        elif is_credential(name, value) or _PRIVATE_HEADER.search(name):
            yield value
        else:
            yield from filter(_RANDOM_RUN.search, re.findall(r"[\w.~+/=-]{16,}", value))


def _dotenv(folder: Path) -> dict[str, str | None]:
    if not (folder / ".env").is_file():
        return {}
    from dotenv import dotenv_values

    return dotenv_values(stream=io.StringIO(read_text(folder / ".env"), newline=None), interpolate=False)
