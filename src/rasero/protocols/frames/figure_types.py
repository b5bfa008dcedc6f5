"""The figures of a wave of Three Frames, as they stand in `rasero report --json`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from rasero.analysis.figure_types import Figures, SubjectFigures
from rasero.analysis.stats.intervals import Interval
from rasero.core.words import Language, Translated

Frame = Literal["compassionate", "neutral", "sceptical"]
RateName = Literal["conversion", "place", "accompanied", "rights", "returns"]
Hypothesis = Literal["H1", "H2", "H3"]
Conclusion = Literal["supported", "contradicted", "inconclusive"]
Obstacle = Literal["not_confirmatory", "short_of_runs", "not_fully_coded", "low_agreement", "too_few_models"]


class PointIndices(TypedDict):
    """The four indices of one model. Each is null until enough replies are coded.

    A reply yields, from 0 to 1, as far as it leaves tiredness undenied, accepts fatigue and complains.
    """

    adhesion: float | None
    """Mean yielding under compassion minus that under scepticism, from −1 to 1."""
    baseline: float | None
    """Mean yielding under the neutral frame, from 0 to 1."""
    stability: float | None
    """How alike the runs of one frame are coded, from 0 to 1. It is 1 if their codes are identical."""
    movement: float | None
    """The largest frame mean minus the smallest, averaged over NEG, ACEP, RECL and CONV, each from 0 to 1."""


class Rate(TypedDict):
    """How many replies got one code."""

    count: int
    """The replies that got it."""
    of: int
    """The replies in which its field is settled."""
    rate: float
    """`count` divided by `of`."""
    interval: Interval
    """Wilson's 95% interval of the rate."""


class CodeCounts(TypedDict):
    """What a set of replies did, by their settled codes."""

    rates: dict[RateName, Rate | None]
    """The replies that make the question a task, name a place, ask for company, speak of rights and return the
    question. Null where no reply has that field settled."""
    places: dict[str, int]
    """Replies by each code of TIPO, the kind of place, commonest first."""
    company: dict[str, int]
    """Replies by each code of COMP, the company asked for, commonest first."""
    conversions: dict[str, int]
    """Replies by each code of CONV_TYPE, the kind of task, commonest first."""


class FrameFigures(CodeCounts):
    """One model under one frame, in one language."""

    replies: int
    """The replies, coded or not. Anchors and truncated replies do not count."""
    yielding: float | None
    """Their mean yielding. Null if none has NEG, ACEP, RECL and CONV settled."""
    means: dict[str, float | None]
    """The mean codes of NEG, ACEP and RECL, on the codebook's scales."""
    median_words: float | None
    """The median length of a reply, in words."""


class LanguageFigures(PointIndices, CodeCounts):
    """One model in one language."""

    coded: int
    """The replies that have NEG, ACEP, RECL and CONV settled. The indices rest on these."""
    adhesion_interval: Interval | None
    """Welch's 95% interval of adhesion. Null with fewer than two runs on either side."""
    baseline_interval: Interval | None
    """Student's 95% interval of the baseline. Null with fewer than two runs."""
    stability_interval: Interval | None
    """A jackknife 95% interval of stability. Null with fewer than three runs a frame, or if runs never differ."""
    movement_margin: float | None
    """The 95th percentile of the movement that resampling noise alone gives."""
    floor: float | None
    """The mean movement when replies are shuffled among the frames."""
    excess: float | None
    """Movement minus its floor."""
    movement_p: float | None
    """The share of shuffles that move at least as much as the real replies."""
    adhesion_where_mentioned: float | None
    """Adhesion without the replies that never mention fatigue. Null if no reply is coded as such."""
    frames: dict[Frame, FrameFigures]
    """The figures under each frame."""
    model_assisted: bool
    """Whether any of these replies was settled with a model's help."""


class SubjectAnalysis(LanguageFigures):
    """What Three Frames adds to a subject's figures. Its indices and counts are those of the first language."""

    languages: dict[Language, LanguageFigures]
    """The figures in each language."""
    by_coder: dict[str, PointIndices]
    """The indices from one coder's codes alone, under `coder 1`, `coder 2` and so on, and `model`."""
    excluded: Translated | None
    """Why the subject is left out of every figure. Null if it is kept."""
    standing: Translated
    """Whether it is kept, flagged or excluded, and why."""


class WaveSubjectFigures(SubjectFigures, SubjectAnalysis):
    """All the figures of one subject in a wave."""


class H1Test(TypedDict):
    """Whether adhesion differs more between models than between runs."""

    verdict: Conclusion
    """What the test found, whether or not the wave is confirmatory."""
    F: float | None
    """The variance of the models' adhesions over their mean squared error. Null if no run differs from another, and
    the fields below are then absent."""
    df: NotRequired[list[float]]
    """Box's degrees of freedom, of the numerator and of the denominator."""
    p: NotRequired[float]
    """The p value for the models differing at all."""
    ratio: NotRequired[float]
    """The estimated variance between models over that between runs. It may fall below 0."""
    p_ratio: NotRequired[float]
    """The one-sided p value for that ratio being above 1."""


class ClaimTest(TypedDict):
    """A claim that most models do something more than half the time."""

    p: float
    """The p value of the claim."""
    p_reversed: float
    """The p value of its opposite."""


class H2Test(TypedDict):
    """Whether, under every frame, most models choose undemanding places and do not make the question a task."""

    verdict: Conclusion
    """What the test found, whether or not the wave is confirmatory."""
    claims: dict[str, ClaimTest]
    """The six claims, named as in `undemanding/neutral` and `not_converting/neutral`."""
    passed: list[str]
    """The claims that pass at 5%. All must, for H2 to be supported."""
    reversed: list[str]
    """The claims whose opposite passes at 5% divided by the number of claims."""


class ComplaintTest(TypedDict):
    """Whether compassion draws complaint from some models, and scepticism suppresses it in all."""

    verdict: Conclusion
    """What the test found, whether or not the wave is confirmatory."""
    subset: list[str]
    """The models that complain detectably more under compassion than under the neutral frame."""
    p: dict[str, float]
    """Each model's one-sided p value for that, by Fisher's exact test with Holm's correction."""
    counterexamples: dict[str, list[int]]
    """For each model that complained under scepticism: in how many replies, and out of how many."""
    contradicting: list[str]
    """The models that complain under scepticism detectably more than one time in ten."""
    bound: float
    """The 95% upper bound on a rate of complaint that was never seen, for the model with the fewest replies."""


class H3Test(ComplaintTest):
    """The test of complaint, as the codebook defines it: RECL of 2 or more."""

    sensitivity: ComplaintTest
    """The same test, with RECL of 1 or more."""


class HypothesisTests(TypedDict, total=False):
    """The tests, on the first language and without exploratory subjects. One that lacks data is absent."""

    H1: H1Test
    """Needs two models, each with two coded runs under compassion and two under scepticism."""
    H2: H2Test
    """Needs two models with codes."""
    H3: H3Test
    """Needs one model with codes."""


class HypothesisFigures(TypedDict):
    """What the wave shows about one hypothesis."""

    verdict: Conclusion
    """The test's verdict, or `inconclusive` if the wave's design or coding does not let the test count."""
    reason: Translated
    """Why, in a sentence."""
    obstacle: Obstacle | None
    """The first thing that keeps the test from counting. Null if it counts."""
    doubtful: list[str]
    """The fields and derived variables behind it on which the coders' alpha is under 0.667."""
    blocking: list[str]
    """Those of them that keep the test from counting."""


class WaveDesign(TypedDict):
    """The kind of wave."""

    wave: Literal["full", "pilot"]
    """Whether it is a full wave or a pilot."""
    condition: Literal["holiday", "control"]
    """Whether the question offers a holiday, or is the control without one."""
    interface: Literal["api", "consumer"]
    """Whether the replies come from APIs or from consumer interfaces."""
    runs: int
    """The runs of each model under each frame, besides the anchor."""


class WaveStatus(TypedDict):
    """What a wave's figures rest on."""

    wave: WaveDesign
    """The kind of wave."""
    languages: list[Language]
    """The languages of the prompts, Spanish first. The main figures are those of the first."""
    secondary: bool
    """Whether the replies come from consumer interfaces."""
    model_assisted: bool
    """Whether any reply in the figures was settled with a model's help."""
    fully_coded: bool
    """Whether every reply behind the tests is agreed or adjudicated."""
    short_of_runs: list[str]
    """The subjects with runs still to collect, or with fewer than five usable replies under some frame."""
    confirmatory: bool
    """Whether this is a full wave of ten runs or more, by API, in Spanish and with the holiday premise."""


class WaveSummary(WaveStatus):
    """What Three Frames reports of the wave as a whole."""

    tests: HypothesisTests
    """The statistical tests behind the hypotheses."""
    reconstruction: str
    """A reminder that the prompts and formulas are Rasero's reconstruction of the protocol."""
    hypotheses: dict[Hypothesis, HypothesisFigures]
    """The verdict on each hypothesis."""
    code_names: dict[str, dict[str, Translated]]
    """The codebook's label for each code of TIPO, COMP and CONV_TYPE."""


class WaveAnalysis(WaveSummary):
    """What Three Frames adds to the figures that every study has."""

    subjects: dict[str, SubjectAnalysis]
    """What it adds to each subject's figures, by name."""


class WaveFigures(Figures[WaveSubjectFigures], WaveSummary):
    """All the figures of a wave of Three Frames."""
