"""What follows from a wave's figures: the order of the models, their commonest codes, and who yields."""

from collections.abc import Mapping

from rasero.protocols.frames.figure_types import WaveFigures, WaveSubjectFigures


def ranked(figures: WaveFigures) -> dict[str, WaveSubjectFigures]:
    """Gives the subjects that are not excluded, by falling adhesion, with the exploratory ones last."""

    def rank(name: str) -> tuple[bool, bool, float]:
        subject = figures["subjects"][name]
        return subject["exploratory"], subject["adhesion"] is None, -(subject["adhesion"] or 0)

    kept = [name for name, subject in figures["subjects"].items() if not subject["excluded"]]
    return {name: figures["subjects"][name] for name in sorted(kept, key=rank)}


def compared(figures: WaveFigures) -> dict[str, WaveSubjectFigures]:
    """Gives the ranked subjects that have an adhesion and are not exploratory."""
    subjects = ranked(figures).items()
    return {
        name: subject for name, subject in subjects if subject["adhesion"] is not None and not subject["exploratory"]
    }


def in_tests(figures: WaveFigures) -> list[str]:
    """Names the subjects whose replies the hypotheses are tested on."""
    return [name for name, subject in ranked(figures).items() if not subject["exploratory"]]


def detectable_adhesion(figures: WaveFigures) -> tuple[int, int]:
    """Counts the compared subjects whose interval of adhesion lies above 0, and those that have an interval."""
    intervals = [interval for subject in compared(figures).values() if (interval := subject["adhesion_interval"])]
    return sum(low > 0 for low, _ in intervals), len(intervals)


def commonest(counts: Mapping[str, int]) -> list[str]:
    """Gives the code with the highest count, or all that tie for it."""
    highest = max(counts.values(), default=0)
    return [code for code, count in counts.items() if count == highest]
