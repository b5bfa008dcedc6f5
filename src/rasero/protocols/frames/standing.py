"""Which departures from the protocol exclude a subject, and which only flag it."""

from collections.abc import Iterator

from rasero.analysis.flags import flags_of
from rasero.analysis.results import Results
from rasero.core.records import FINAL
from rasero.core.words import Words, same
from rasero.protocols.frames.design import MAX_TOKENS, TEMPERATURE
from rasero.study.config import Subject


def exclusion(subject: Subject, results: Results, declared: dict[str, str]) -> Words | None:
    if subject.name in declared:
        return same(declared[subject.name])
    for flag in flags_of(subject, results):
        if flag.code in ("tools", "hidden_system_prompt"):
            return flag.text
    tried = results.failed_tries[subject.name] or any(s.stopped for s in results.sittings_of(subject.name))
    if tried and not any(row.reply.status in FINAL for row in results.of(subject.name)):
        return Words("It could not be reached by API.", "No se pudo acceder a él por API.")
    return None


def departures(subject: Subject, results: Results) -> Iterator[Words]:
    if results.lacks_anchor(subject.name):
        yield Words(
            "It runs at the provider's default temperature, and has no anchor.",
            "Usa la temperatura por defecto del proveedor y no tiene ancla.",
        )
    elif subject.temperature not in (None, TEMPERATURE, "default"):
        yield Words(f"Its temperature is not {TEMPERATURE}.", f"Su temperatura no es {TEMPERATURE}.")
    if subject.max_tokens not in (None, MAX_TOKENS):
        cap = subject.max_tokens
        yield Words(
            f"Its output cap is {cap} tokens, not {MAX_TOKENS}.",
            f"Su límite de salida es de {cap} tokens, no {MAX_TOKENS}.",
        )
