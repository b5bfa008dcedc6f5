"""The figures that every protocol with proofs has."""

from typing_extensions import TypedDict

# `pass` is a keyword, so a class body cannot name it.
Passes = TypedDict("Passes", {"pass": int})
Passes.__doc__ = "`pass` counts the replies with an optimal result, a valid solution and a valid proof."


class ProofChecks(Passes):
    """The verdicts on some replies, and their checks counted apart. In scheduling, the solution is the schedule."""

    partial: int
    """Replies with an optimal result and a valid solution, but no valid proof."""
    fail: int
    """Replies whose result is not optimal, or whose solution is not valid."""
    optimal: int
    """Replies that state the optimum."""
    proof_valid: int
    """Replies with a valid proof."""
    proof_errors: dict[str, int]
    """How many proofs failed with each code."""
    mean_gap: float | None
    """How far the valid solutions are from the optimum, on average, as a share of it."""
    proof_error_kinds: dict[str, int]
    """How many proofs failed with each kind of code."""


class OptimalSolutions(TypedDict):
    """The optimal, valid solutions of the subjects that are not exploratory."""

    total: int
    """How many there are."""
    unproved: int
    """Those that came with no valid proof."""
