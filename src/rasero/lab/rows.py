"""One flat row for each planned reply, as `export` and a bundle give it."""

from dataclasses import fields

from rasero.analysis.results import Results
from rasero.core.records import Json, Reply, Result
from rasero.core.words import Language

_REPLY_FIELDS = [field.name for field in fields(Reply)][2:]


def result_rows(results: Results) -> list[Json]:
    exploratory = {subject.name for subject in results.subjects if subject.exploratory}
    rows = [_row(result, results.facts["language"], result.subject in exploratory) for result in results.rows]
    for result, row in zip(results.rows, rows, strict=True):
        if results.coding and (settled := results.coding.settled.get(result.slot)):
            row |= {"coding": settled.state, **settled.codes}
    return rows


def _row(result: Result, language: Language, exploratory: bool) -> Json:
    reply, verdict, item = result.reply, result.verdict, result.item
    return {
        **result.slot._asdict(),
        "status": reply.status,
        "response": reply.response,
        "verdict": verdict.outcome,
        "reason": verdict.reason,
        "extracted": verdict.extracted,
        "note": verdict.note.say(language),
        **verdict.details,
        **{name: value for name, value in item.key.items() if name in ("truth", "tolerance", "optimum")},
        **{name: value for name, value in item.tags.items() if name not in ("index", "version")},
        "exploratory": exploratory,
        **{name: getattr(reply, name) for name in _REPLY_FIELDS},
        "prompt": item.prompt,
    }
