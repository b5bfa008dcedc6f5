"""What must not be published: credentials, private addresses, local paths and coders' names."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import urlsplit

from rasero.records import Json

_PRIVATE_SETTINGS = {"base_url": None, "key_variable": None}
_ADDRESS = re.compile(r"https?://[^\s\"'\\<>]++|\b(?:\d{1,3}\.){3}\d{1,3}(?::\d++)?")
_ABSOLUTE = re.compile(r"/|~|[A-Za-z]:[\\/]|\\\\")


def scrubbed(
    tables: Mapping[str, list[Json]], settings: Json, keys: Iterable[str], urls: Iterable[str]
) -> tuple[dict[str, list[Json]], Json]:
    """The store's tables and the study's settings, fit to publish. Prompts and replies are left as they were."""
    secrets = {key: "[key]" for key in keys if len(key) >= 8}
    for url in [*urls, *(row["settings"]["base_url"] for row in tables["subjects"])]:
        if url:
            secrets[urlsplit(url).netloc] = "[host]"
            secrets |= {host: "[host]" for host in [urlsplit(url).hostname or ""] if "." in host}
    hide = _replacing(secrets)

    def in_try(row: Json) -> Json:
        # An error may name a host that the study no longer knows, such as a gateway's own upstream.
        blank = (lambda text: _ADDRESS.sub("[address]", hide(text))) if row["status"] == "error" else hide
        return row | {name: _in_texts(row[name], blank) for name in ("error", "raw", "request", "notes", "version")}

    def in_subject(subject: Json) -> Any:
        return _in_texts(subject | _PRIVATE_SETTINGS, hide)

    public = {
        **tables,
        "subjects": [row | {"settings": in_subject(row["settings"])} for row in tables["subjects"]],
        "sittings": [
            _in_texts(row, hide) | {"stopped": row["stopped"] and _ADDRESS.sub("[address]", hide(row["stopped"]))}
            for row in tables["sittings"]
        ],
        "tries": [in_try(row) for row in tables["tries"]],
        **_pseudonymous(tables["codes"], tables["rounds"]),
    }
    options = _in_texts(settings["options"], lambda text: PureWindowsPath(text).name if _ABSOLUTE.match(text) else text)
    return public, settings | {
        "subjects": [in_subject(subject) for subject in settings["subjects"]],
        "options": options,
    }


def _pseudonymous(codes: list[Json], rounds: list[Json]) -> dict[str, list[Json]]:
    people = [row["coder"] for row in codes if row["role"] != "model"] + [row["adjudicator"] for row in rounds]
    aliases: dict[str, str] = {}
    for name in filter(None, people):
        aliases.setdefault(name.casefold(), f"coder-{len(aliases) + 1}")
    in_notes = _replacing(
        {part: alias for name, alias in aliases.items() for part in (name, *name.split()) if len(part) > 2}
    )
    # A file's digest covers its coder's name, which could be found by trying names.
    files = {digest: str(number) for number, digest in enumerate(dict.fromkeys(row["file"] for row in codes), start=1)}
    return {
        "codes": [
            row
            | {
                "coder": aliases.get(row["coder"].casefold(), row["coder"]),
                "note": _in_texts(row["note"], in_notes),
                "file": files[row["file"]],
            }
            for row in codes
        ],
        "rounds": [row | {"adjudicator": aliases.get((row["adjudicator"] or "").casefold())} for row in rounds],
    }


def _replacing(secrets: Mapping[str, str]) -> Callable[[str], str]:
    stand_ins = {secret.casefold(): stand_in for secret, stand_in in secrets.items()}
    pattern = re.compile(
        rf"(?<![^\W_])(?:{'|'.join(map(re.escape, sorted(secrets, key=len, reverse=True)))})(?![^\W_])", re.IGNORECASE
    )
    return lambda text: (
        pattern.sub(lambda found: stand_ins.get(found[0].casefold(), "[hidden]"), text) if secrets else text
    )


def _in_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {name: _in_texts(part, change) for name, part in value.items()}
    if isinstance(value, list):
        return [_in_texts(part, change) for part in value]
    return change(value) if isinstance(value, str) else value
