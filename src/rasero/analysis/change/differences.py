"""What else differs between two studies, and between two of their subjects, that may explain a change."""

from collections.abc import Mapping

from rasero.analysis.change.pairing import Names
from rasero.analysis.change.types import Difference
from rasero.analysis.results import Results


def study_differences(first: Results, second: Results) -> list[Difference]:
    found = _differences(_study_settings(first), _study_settings(second))
    prompts = {item.id: item.prompt for item in first.items}
    reworded = [item for item in second.items if prompts.get(item.id, item.prompt) != item.prompt]
    if reworded:
        example = reworded[0]
        found.append({"name": "prompt", "first": prompts[example.id], "second": example.prompt})
    return found


def subject_differences(first: Results, second: Results, names: Names) -> list[Difference]:
    return _differences(_subject_settings(first, names.first), _subject_settings(second, names.second))


def _differences(first: Mapping[str, object], second: Mapping[str, object]) -> list[Difference]:
    return [
        {"name": name, "first": first.get(name), "second": second.get(name)}
        for name in {**first, **second}
        if first.get(name) != second.get(name)
    ]


def _study_settings(results: Results) -> dict[str, object]:
    """A secret seed stays out: a comparison may be shown while the items are still unseen."""
    study, facts = results.study, results.facts
    return {
        "language": facts["language"],
        "attempts": max((row.attempt for row in results.rows), default=None),
        "confidence": study.confidence,
        **{f"{study.protocol}.{name}": value for name, value in study.options.items()},
        "errata": [erratum.item for erratum in results.errata],
        "sealed_by": facts["sealed_by"],
    }


def _subject_settings(results: Results, name: str) -> dict[str, object]:
    subject = next(subject for subject in results.subjects if subject.name == name)
    replies = [row.reply for row in results.of(name)]
    settings: dict[str, object] = {
        **subject.conditions(),
        "versions": sorted({reply.version for reply in replies if reply.version}),
        "imported": any(reply.imported for reply in replies),
    }
    for sitting in results.sittings_of(name)[-1:]:
        for fact in ("digest", "quantisation", "default_system", "default_parameters"):
            settings[fact] = sitting.facts.get(fact)
        settings["not_applied"] = [
            parameter
            for parameter, fate in sorted(sitting.facts["parameters"].items())
            if fate["asked"] not in (None, "default") and fate["status"] in ("omitted", "ignored_by_provider")
        ] or None
    return settings
