"""The replies that count in a wave, and what they rest on. Anchors and truncated replies enter no figure."""

from collections import Counter
from collections.abc import Mapping

from rasero.analysis.results import Results
from rasero.coding.settling import Settled
from rasero.core.records import ANCHOR, UNASKED, Result, Role
from rasero.core.words import Language
from rasero.protocols.frames.analysis.by_language import Coded, point_indices
from rasero.protocols.frames.analysis.exclusions import exclusion
from rasero.protocols.frames.design import FRAMES, FULL_RUNS, is_analysable
from rasero.protocols.frames.figure_types import PointIndices, WaveStatus


class Wave:
    def __init__(self, results: Results, declared_exclusions: Mapping[str, str]) -> None:
        self._results = results
        self.languages: list[Language] = sorted({item.tags["language"] for item in results.items}, reverse=True)
        self.first_language = self.languages[0]
        """Spanish, if the wave has it."""
        self.exclusions = {s.name: exclusion(s, results, declared_exclusions) for s in results.subjects}

    def replies(self, subject: str, language: Language) -> list[Coded]:
        """Gives a subject's replies with their settled codes. An excluded subject has none."""
        coding = self._results.coding
        rows = self._analysable(subject, language)
        return [_coded(row, coding.settled[row.slot] if coding else Settled("uncoded", {})) for row in rows]

    def tested_replies(self) -> dict[str, list[Coded]]:
        """Gives the replies on which the hypotheses are tested, by subject."""
        names = [subject.name for subject in self._results.subjects if not subject.exploratory]
        return {name: replies for name in names if (replies := self.replies(name, self.first_language))}

    def indices_by_coder(self, subject: str) -> dict[str, PointIndices]:
        """Computes the indices from each coder's codes alone, under a label that does not name the coder."""
        if not (coding := self._results.coding):
            return {}

        def indices(role: Role, coder: str) -> PointIndices:
            replies = []
            for row in self._analysable(subject, self.first_language):
                code = coding.latest(role, row.slot).get(coder)
                replies.append(_coded(row, Settled("coded_once", code.codes) if code else Settled("uncoded", {})))
            return point_indices(replies)

        by_coder = {f"coder {n}": indices("person", name) for n, name in enumerate(coding.coders("person"), start=1)}
        if coding.accepts_models and (models := coding.coders("model")):
            by_coder["model"] = indices("model", models[0])
        return by_coder

    def status(self) -> WaveStatus:
        tags, subjects = self._results.items[0].tags, self._results.subjects
        runs = max((row.attempt for row in self._results.rows), default=0)
        design = tags["wave"], tags["condition"], tags["interface"], self.first_language
        every_reply = (reply for s in subjects for lang in self.languages for reply in self.replies(s.name, lang))
        tested_states = {reply.state for replies in self.tested_replies().values() for reply in replies}
        compared = [s.name for s in subjects if not (s.exploratory or self.exclusions[s.name])]
        return {
            "wave": {
                "wave": tags["wave"],
                "condition": tags["condition"],
                "interface": tags["interface"],
                "runs": runs,
            },
            "languages": self.languages,
            "secondary": tags["interface"] == "consumer",
            "model_assisted": any(reply.state == "model_assisted" for reply in every_reply),
            "fully_coded": bool(tested_states) and tested_states <= {"agreed", "adjudicated"},
            "short_of_runs": [name for name in compared if self._is_short_of_runs(name)],
            "confirmatory": design == ("full", "holiday", "api", "es") and runs >= FULL_RUNS,
        }

    def _analysable(self, subject: str, language: Language) -> list[Result]:
        rows = [] if self.exclusions[subject] else self._results.of(subject)
        return [row for row in rows if is_analysable(row) and row.item.tags["language"] == language]

    def _is_short_of_runs(self, subject: str) -> bool:
        """Some runs are still to be collected, or a cell has lost more than half of a full wave's."""
        rows = self._results.of(subject)
        runs = [row for row in rows if row.attempt != ANCHOR and row.item.tags["language"] == self.first_language]
        usable = Counter(row.item.tags["frame"] for row in runs if is_analysable(row))
        pending = any(row.reply.status in UNASKED for row in runs)
        return pending or any(usable[frame] < FULL_RUNS / 2 for frame in FRAMES)


def _coded(row: Result, settled: Settled) -> Coded:
    return Coded(row.item.tags["frame"], row.verdict.details["words"], settled.state, settled.codes)
