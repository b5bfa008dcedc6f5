"""The guard on conditions: where what happened departs from what the method says."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rasero.analysis.results import Results, grouped
from rasero.core.errors import clip, some
from rasero.core.facts import SittingFacts
from rasero.core.records import ANCHOR, FINAL, Reply, Result
from rasero.core.shelved import length_of
from rasero.core.turns import stop_of
from rasero.core.words import Words
from rasero.study.config import Subject

_LONG_REPLY = 200
"""Characters past which two sampled replies are not identical by chance."""


class Flag(NamedTuple):
    code: str
    text: Words


def flags_of(subject: Subject, results: Results) -> list[Flag]:
    rows = [row for row in results.of(subject.name) if row.reply.status in FINAL]
    sittings = [s.facts for s in results.sittings_of(subject.name) if s.facts["model"] == subject.model]
    return flags_in(subject, rows, sittings)


def flags_in(subject: Subject, rows: Sequence[Result], sittings: Sequence[SittingFacts]) -> list[Flag]:
    flags = [flag for facts in sittings for flag in foreseen(subject, facts)]
    flags += [*_additions(subject, rows), *_versions(subject, rows, sittings), *_repeats(subject, rows)]
    unfinished = (row.reply for row in rows if row.reply.status == "truncated")
    if cut := [stop_of(reply) or reply.finish_reason or "?" for reply in unfinished]:
        how = f"{len(cut)} ({some(sorted(set(cut)))})"
        flags.append(Flag("truncated", Words(f"Replies cut short: {how}.", f"Respuestas cortadas: {how}.")))
    return list(dict.fromkeys(flags))


def foreseen(subject: Subject, facts: SittingFacts) -> Iterator[Flag]:
    """Flag what is known before any call, from the table of providers and from the server."""
    for name, fate in facts["parameters"].items():
        setting = f"{name} = {fate['asked']}"
        if fate["status"] == "omitted" and fate["asked"] != "default":
            text = Words(
                f"The provider refuses {setting}, so it is not sent and the provider's default applies.",
                f"El proveedor rechaza {setting}: no se envía y rige su valor por defecto.",
            )
        elif fate["status"] == "ignored_by_provider":
            text = Words(
                f"{setting} is sent, but the provider is known to ignore it.",
                f"Se envía {setting}, pero se sabe que el proveedor lo ignora.",
            )
        elif fate["status"] == "unknown":
            text = Words(f"{setting} is sent; its effect is unknown.", f"Se envía {setting}; se desconoce su efecto.")
        else:
            continue
        yield Flag(f"{name}_{fate['status']}", text)
    hidden = facts.get("default_system") if not subject.system else None
    if hidden or facts.get("default_messages") or "system_prompt" in facts["adds"]:
        quoted = f": «{clip(hidden, 160)}»" if hidden else "."
        yield Flag(
            "hidden_system_prompt",
            Words(f"The server adds a prompt of its own{quoted}", f"El servidor añade instrucciones propias{quoted}"),
        )
    if "search" in facts["adds"]:
        yield Flag("tools", Words("Search or tools are on.", "La búsqueda o las herramientas están activas."))
    for note in facts["notes"]:
        yield Flag("provider_note", Words(**note))


def _additions(subject: Subject, rows: Sequence[Result]) -> Iterator[Flag]:
    collected = [row for row in rows if not row.reply.imported]
    if used := [tools for row in collected if (tools := (row.reply.notes or {}).get("tools"))]:
        how = f"{len(used)} ({some(sorted({sign for tools in used for sign in tools}))})"
        text = Words(
            f"Replies with signs of search or tool use: {how}.",
            f"Respuestas con indicios de búsqueda o de herramientas: {how}.",
        )
        yield Flag("tools", text)
    preamble = "".join(subject.preamble)
    counted = [(row.reply.input_tokens, row.item.prompt) for row in collected if row.reply.input_tokens][:50]
    room = 40 + 20 * len(subject.examples)
    is_explained_by_turns = bool(subject.tools)  # the tool's declaration is counted too, and each turn sends all again
    if not is_explained_by_turns and 2 * sum(
        tokens > room + _most_tokens(preamble + prompt) for tokens, prompt in counted
    ) > len(counted):
        text = Words(
            "More input tokens were counted than the prompts explain: there may be a hidden system prompt.",
            "Se contaron más tokens de entrada de los que explican los enunciados: puede haber instrucciones ocultas.",
        )
        yield Flag("unexplained_input", text)


def _most_tokens(text: str) -> int:
    """Bound the tokens of a text under any tokenizer: a token for every two ASCII letters, and for every other byte."""
    return len(re.sub(" ?[A-Za-z]{1,2}", "x", text).encode())


def _versions(subject: Subject, rows: Sequence[Result], sittings: Sequence[SittingFacts]) -> Iterator[Flag]:
    versions = list(dict.fromkeys(row.reply.version for row in rows if row.reply.version))
    digests = list(dict.fromkeys(digest[:12] for facts in sittings if (digest := facts.get("digest"))))
    for seen in (versions, digests):
        if len(seen) > 1:
            text = Words(
                f"The version changed during the study: {some(seen)}.",
                f"La versión cambió durante el estudio: {some(seen)}.",
            )
            yield Flag("version_changed", text)
    asked = subject.model_name
    if asked and (others := [version for version in versions if not _is_version_of(version, asked)]):
        text = Words(
            f"{asked} was asked for, and {some(others)} answered.", f"Se pidió {asked} y respondió {some(others)}."
        )
        yield Flag("version_differs", text)


def _is_version_of(version: str, asked: str) -> bool:
    """Whether a reported version is the model asked for. A date or build number may follow; "-mini" may not."""
    name, given = (text.lower().rpartition("/")[2] for text in (asked, version))
    name = re.sub("[-:]latest$", "", name)
    return bool(re.fullmatch(rf"{re.escape(name)}(?:[-:]latest|[-@]\d\d[-\d]+)?", given))


def _repeats(subject: Subject, rows: Sequence[Result]) -> Iterator[Flag]:
    if subject.temperature != "default" and (subject.temperature or 0) < 1:
        return
    sampled = (row for row in rows if row.attempt != ANCHOR and length_of(row.reply, "response"))
    cells = [[row.reply for row in cell] for cell in grouped(sampled, lambda row: row.item.id).values()]
    cells = [cell for cell in cells if len(cell) > 1]
    long = ([reply for reply in cell if length_of(reply, "response") > _LONG_REPLY] for cell in cells)
    if cells and (all(_distinct(c) == 1 for c in cells) or any(_distinct(c) < len(c) for c in long)):
        text = Words(
            "Separate runs gave identical replies: the temperature may be ignored, or replies cached.",
            "Ejecuciones distintas dieron respuestas idénticas: puede que se ignore la temperatura o que haya caché.",
        )
        yield Flag("identical_replies", text)


def _distinct(replies: Sequence[Reply]) -> int:
    """Counts the different texts. Only those of the same length are loaded."""
    alike = grouped(replies, lambda reply: length_of(reply, "response")).values()
    return sum(len({reply.response for reply in group}) if len(group) > 1 else 1 for group in alike)
