"""What must not be published: credentials, private addresses, local paths and coders' names."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import urlsplit

from rasero.core.records import Json
from rasero.core.words import folded

_PRIVATE_SETTINGS = {"base_url": None, "key_variable": None}
_ADDRESS = re.compile(r"https?://[^\s\"'\\<>]++|\b(?:\d{1,3}\.){3}\d{1,3}(?::\d++)?")
_HOME = re.compile(r"(?<![\w.])((?:/home|/Users|[A-Za-z]:[\\/]++Users)[\\/]++)[^\\/\"\n]++(?=[\\/])")
_WORD = re.compile(r"[^\W_]{2,}")
_PARTICLES = {"de", "del", "el", "la", "las", "los", "dos", "van", "von", "der", "the"}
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
    without_secrets = _replacing(secrets)

    def hide(text: str) -> str:
        return _HOME.sub(r"\1[user]", without_secrets(text))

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
    options = _in_texts(
        settings["options"], lambda text: PureWindowsPath(text).name if _ABSOLUTE.match(text) else hide(text)
    )
    return public, settings | {
        "subjects": [in_subject(subject) for subject in settings["subjects"]],
        "options": options,
    }


def _pseudonymous(codes: list[Json], rounds: list[Json]) -> dict[str, list[Json]]:
    people = [row["coder"] for row in codes if row["role"] != "model"] + [row["adjudicator"] for row in rounds]
    aliases: dict[str, str] = {}
    for name in filter(None, people):
        aliases.setdefault(name.casefold(), f"coder-{len(aliases) + 1}")
    in_notes = _without_names(aliases)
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


def _without_names(aliases: Mapping[str, str]) -> Callable[[str], str]:
    """Any part of a name goes, with or without its accents."""
    parts = {part: alias for name, alias in aliases.items() for part in _WORD.findall(folded(name))}

    def stand_in(word: re.Match[str]) -> str:
        is_common = folded(word[0]) in _PARTICLES or (len(word[0]) == 2 and word[0].islower())
        return word[0] if is_common else parts.get(folded(word[0]), word[0])

    return lambda text: _WORD.sub(stand_in, text)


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
