"""A wave's figures: the numbers and decisions of its analysis, with the few sentences that the JSON carries."""

from collections.abc import Mapping

from rasero.analysis.results import Results
from rasero.coding.codebook import Codebook
from rasero.core.words import Translated
from rasero.protocols.frames.analysis.by_language import language_figures
from rasero.protocols.frames.analysis.conclusions import decisions
from rasero.protocols.frames.analysis.exclusions import departures
from rasero.protocols.frames.analysis.hypotheses import hypothesis_tests
from rasero.protocols.frames.analysis.wave import Wave
from rasero.protocols.frames.figure_types import SubjectAnalysis, WaveAnalysis
from rasero.protocols.frames.view.exclusions import exclusion_reason, standing
from rasero.protocols.frames.view.labels import RECONSTRUCTION
from rasero.protocols.frames.view.reasons import reason_for
from rasero.study.config import Subject


def wave_figures(results: Results, declared_exclusions: Mapping[str, str], codebook: Codebook) -> WaveAnalysis:
    wave = Wave(results, declared_exclusions)
    status = wave.status()
    tests = hypothesis_tests(wave.tested_replies(), codebook)
    agreement = results.reliability["agreement"] if results.reliability else []
    return {
        **status,
        "subjects": {subject.name: _subject_figures(subject, wave, results) for subject in results.subjects},
        "tests": tests,
        "reconstruction": RECONSTRUCTION,
        "hypotheses": {
            name: {
                "verdict": decision.verdict,
                "reason": reason_for(name, decision, status, tests).as_json(),
                "obstacle": decision.obstacle,
                "doubtful": decision.doubtful,
                "blocking": decision.blocking,
            }
            for name, decision in decisions(status, tests, agreement).items()
        },
        "code_names": _code_names(codebook),
    }


def _subject_figures(subject: Subject, wave: Wave, results: Results) -> SubjectAnalysis:
    by_language = {language: language_figures(wave.replies(subject.name, language)) for language in wave.languages}
    exclusion = wave.exclusions[subject.name]
    return {
        **by_language[wave.first_language],
        "languages": by_language,
        "by_coder": wave.indices_by_coder(subject.name),
        "excluded": exclusion_reason(exclusion).as_json() if exclusion else None,
        "standing": standing(exclusion, departures(subject, results)).as_json(),
    }


def _code_names(codebook: Codebook) -> dict[str, dict[str, Translated]]:
    return {
        field.name: {code.value: {"en": code.label.en, "es": code.label.es} for code in field.codes}
        for field in codebook.fields
        if field.name in ("TIPO", "COMP", "CONV_TYPE")
    }
