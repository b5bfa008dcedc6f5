"""The figures of a study of certified problems."""

from rasero.analysis.accuracy_types import ScoredFigures, ScoredSubject, Tally
from rasero.extension.proofs.figure_types import OptimalSolutions, ProofChecks


class CertifiedChecks(ProofChecks):
    """The verdicts on some answers to certified problems, and their three checks counted apart."""

    solution_valid: int
    """Replies with a valid solution."""


class CertifiedTally(Tally, CertifiedChecks):
    """The figures of one family or level. `correct` is the same as `pass`."""


class CertifiedSubject(ScoredSubject[CertifiedTally], CertifiedChecks):
    """All the figures of one subject."""


class CertifiedFigures(ScoredFigures[CertifiedSubject]):
    """All the figures of a study of certified problems."""

    optimal_solutions: OptimalSolutions
    """How often a right result came without its proof."""
