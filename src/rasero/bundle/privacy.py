"""What must not be published: credentials, private addresses, local paths and coders' names."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import urlsplit

from rasero.bundle.records import stored_rows
from rasero.coding.history import by_name
from rasero.core.credential_fields import credentials_in, masked
from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.core.words import folded
from rasero.lab.opening import Lab
from rasero.subjects.credentials import known_secrets, parts_of
from rasero.subjects.providers import provider_named
from rasero.subjects.route import Route
from rasero.subjects.secrets import Secrets

_PRIVATE_SETTINGS = {"base_url": None, "key_variable": None}
_THE_REPLY = ("response", "reasoning", "raw")
_ABOUT_THE_CALL = ("error", "raw", "request", "notes", "version")
_CONVERSATION = ("messages", "input", "contents", "system", "instructions", "systemInstruction")
_ADDRESS = re.compile(r"https?://[^\s\"'\\<>]++|\b(?:\d{1,3}\.){3}\d{1,3}(?::\d++)?")
_HOME = re.compile(r"(?<![\w.])((?:/home|/Users|[A-Za-z]:[\\/]++Users)[\\/]++)[^\\/\"\n]++(?=[\\/])")
_WORD = re.compile(r"[^\W_]{2,}")
_PARTICLES = {"de", "del", "el", "la", "las", "los", "dos", "van", "von", "der", "the"}
_ABSOLUTE = re.compile(r"/|~|[A-Za-z]:[\\/]|\\\\")


class Scrubber:
    """Makes a study's rows and settings fit to publish. A reply loses nothing but a credential."""

    def __init__(self, lab: Lab) -> None:
        stored = [row["settings"] for row in stored_rows(lab.store, "subjects")]
        credentials = list(credentials_in([subject["extra"] for subject in stored]))
        urls = [subject["base_url"] for subject in stored]
        for subject in [*lab.study.subjects, *lab.store.subjects().values()]:
            credentials += credentials_in(subject.extra)
            urls.append(subject.base_url)
            with suppress(BadInput):  # an imported subject's model may be only a label
                route = Route(subject, provider_named(subject.provider, lab.folder))
                credentials += known_secrets(route, lab.folder).values
                urls.append(route.base_url)
        self._secrets = Secrets(part for credential in credentials for part in parts_of(credential))
        self._hosts = _hosts_in(filter(None, urls))
        alternatives = "|".join(map(re.escape, self._hosts))
        self._host = re.compile(rf"(?<![^\W_])(?:{alternatives})(?![^\W_])", re.IGNORECASE)
        codes, rounds = list(stored_rows(lab.store, "codes")), list(stored_rows(lab.store, "rounds"))
        aliases = {name: f"coder-{number}" for number, name in enumerate(_people(codes, rounds), start=1)}
        self._coding = _pseudonymous(codes, rounds, aliases, self._hide)
        # No pseudonym: a reason may tell who the person is, and so whose codes those are.
        self._without_coders = _without_names(dict.fromkeys(aliases, "[name]"))

    def settings(self, settings: Json) -> Json:
        def in_option(text: str) -> str:
            return PureWindowsPath(text).name if _ABSOLUTE.match(text) else self._hide(text)

        return settings | {
            "subjects": [self._in_subject(subject) for subject in settings["subjects"]],
            "conditions": [self._in_asking(condition) for condition in settings["conditions"]],
            "options": _in_texts(settings["options"], in_option),
        }

    def facts(self, facts: Json) -> Json:
        if "earlier_seals" not in facts:
            return facts
        seals = [seal | {"errata": list(self.rows("errata", seal["errata"]))} for seal in facts["earlier_seals"]]
        return facts | {"earlier_seals": seals}

    def paper(self, text: str) -> str:
        """A preregistration may have been posted already, so it loses nothing but a credential."""
        return self._secrets.hide_in_reply(text)

    def rows(self, table: str, rows: Iterable[Json]) -> Iterable[Json]:
        match table:
            case "subjects":
                return (row | {"settings": self._in_subject(row["settings"])} for row in rows)
            case "sittings":
                return (
                    row
                    | {"facts": _in_texts(row["facts"], self._hide), "stopped": _in_texts(row["stopped"], self._blank)}
                    for row in rows
                )
            case "errata" | "retractions":
                return (row | {"reason": self._without_coders(self._hide(row["reason"]))} for row in rows)
            case "tool_results":
                return (row | {"output": self._secrets.hide_in_reply(row["output"])} for row in rows)
            case "tries":
                return map(self._in_try, rows)
        return self._coding.get(table, rows)

    def _in_subject(self, subject: Json) -> Any:
        return self._in_asking(subject | _PRIVATE_SETTINGS | {"extra": masked(subject["extra"])})

    def _in_asking(self, settings: Json) -> Any:
        """A subject and its condition are treated alike, or they would no longer agree."""
        return _in_texts(settings, self._hide) | {"name": settings["name"]}

    def _in_try(self, row: Json) -> Json:
        self._learn_from(row["request"])
        if row["status"] == "error":  # an imported log may give the error as its response
            return row | {name: _in_texts(row[name], self._blank) for name in {*_ABOUT_THE_CALL, *_THE_REPLY}}
        if "calls" in (row["notes"] or ()) or self._secrets.may_be_in(*(row[name] for name in _THE_REPLY)):
            row |= {name: _in_texts(row[name], self._secrets.hide_in_reply) for name in _THE_REPLY}
        row |= {name: _in_texts(row[name], self._hide) for name in _ABOUT_THE_CALL if name != "raw"}
        return row | {"raw": _in_texts(row["raw"], self._without_places)}

    def _learn_from(self, request: str | None) -> None:
        """Release 0.1.0 stored requests whole, with credentials that the study's files may no longer have."""
        with suppress(ValueError):
            body = {name: value for name, value in json.loads(request or "{}").items() if name not in _CONVERSATION}
            found = Secrets(part for credential in credentials_in(body) for part in parts_of(credential)).values
            if not set(found) <= set(self._secrets.values):
                self._secrets = Secrets([*self._secrets.values, *found])

    def _hide(self, text: str) -> str:
        return self._without_places(self._secrets.hide_in_reply(text) if self._secrets.may_be_in(text) else text)

    def _blank(self, error: str) -> str:
        """An error may name a host that the study no longer knows, such as a gateway's own upstream."""
        return _ADDRESS.sub("[address]", self._without_places(self._secrets.hide(error)))

    def _without_places(self, text: str) -> str:
        """Plain searches come first: on a long stream the patterns are many times slower."""
        lower = text.lower() if self._hosts else ""
        if any(host in lower for host in self._hosts):
            text = self._host.sub("[host]", text)
        return _HOME.sub(r"\1[user]", text) if "/home" in text or "Users" in text else text


def _hosts_in(urls: Iterable[str]) -> list[str]:
    """Longest first. A bare word such as `model` is left, since it may as well be a field of a response."""
    names = {name.lower() for parts in map(urlsplit, urls) for name in (parts.netloc, parts.hostname or "")}
    return sorted((name for name in names if "." in name or ":" in name), key=len, reverse=True)


def _pseudonymous(
    codes: list[Json], rounds: list[Json], aliases: Mapping[str, str], hide: Callable[[str], str]
) -> dict[str, list[Json]]:
    without_names = _without_names(aliases)
    # A file's digest covers its coder's name, which could be found by trying names.
    files = {digest: str(number) for number, digest in enumerate(dict.fromkeys(row["file"] for row in codes), start=1)}
    return {
        "codes": [
            row
            | {
                "coder": aliases.get(row["coder"].casefold(), row["coder"]),
                "note": row["note"] and without_names(hide(row["note"])),
                "file": files[row["file"]],
            }
            for row in codes
        ],
        "rounds": [row | {"adjudicator": aliases.get((row["adjudicator"] or "").casefold())} for row in rounds],
    }


def _people(codes: list[Json], rounds: list[Json]) -> list[str]:
    """Lists the names in lower case, in an order that lets pseudonyms sort as the names do in the figures."""
    coded = [(row["round"], row["coder"].casefold(), row["legacy"]) for row in codes if row["role"] == "person"]
    numbered = dict.fromkeys((round, name) for round, name, legacy in coded if legacy)
    sorted_by_name = {name for round, name, _ in coded if (round, name) not in numbered}
    others = [row["coder"] for row in codes if row["role"] != "model"] + [row["adjudicator"] for row in rounds]
    names = [name for _, name in numbered if name not in sorted_by_name]
    names += by_name(sorted_by_name)
    names += by_name(name.casefold() for name in others if name)
    return list(dict.fromkeys(names))


def _without_names(aliases: Mapping[str, str]) -> Callable[[str], str]:
    """Any part of a name goes, with or without its accents."""
    parts = {part: alias for name, alias in aliases.items() for part in _WORD.findall(folded(name))}

    def stand_in(word: re.Match[str]) -> str:
        is_common = folded(word[0]) in _PARTICLES or (len(word[0]) == 2 and word[0].islower())
        return word[0] if is_common else parts.get(folded(word[0]), word[0])

    return lambda text: _WORD.sub(stand_in, text)


def _in_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {name: _in_texts(part, change) for name, part in value.items()}
    if isinstance(value, list):
        return [_in_texts(part, change) for part in value]
    return change(value) if isinstance(value, str) else value
