"""The verdicts counted a second time, with people's codes for the proofs written in prose."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rasero.analysis.results import Results
from rasero.coding.settling import Settled
from rasero.core.records import Codes, Result, Slot
from rasero.protocols.scheduling.figure_types import CodedVerdicts

PROOF_FIELD = "PROOF"


def is_accepted(codes: Codes) -> bool:
    """Whether people settled that a proof in prose is true and sufficient."""
    return codes.get(PROOF_FIELD) == "valid"


def coded_verdicts(results: Results) -> dict[str, CodedVerdicts]:
    """Counts each subject's verdicts. It gives none until a person has coded a proof."""
    if not results.coding or not results.coding.coders("person"):
        return {}
    settled = results.coding.settled
    return {subject.name: _count(results.of(subject.name), settled) for subject in results.subjects}


def _count(rows: Sequence[Result], settled: Mapping[Slot, Settled]) -> CodedVerdicts:
    outcomes = Counter(row.verdict.outcome for row in rows)
    # A good proof cannot mend a wrong result or an invalid schedule, so only a partial can rise.
    in_prose = [settled[row.slot].codes for row in rows if row.verdict.outcome == "partial" and row.slot in settled]
    raised = sum(map(is_accepted, in_prose))
    return {
        "pass": outcomes["pass"] + raised,
        "partial": outcomes["partial"] - raised,
        "fail": outcomes["fail"],
        "passed_by_codes": raised,
        "awaiting_codes": sum(PROOF_FIELD not in codes for codes in in_prose),
    }
