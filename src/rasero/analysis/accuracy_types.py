"""The figures of every protocol whose replies are right or wrong."""

from collections.abc import Mapping
from typing import Generic, Literal, TypeGuard

from typing_extensions import ReadOnly, TypedDict, TypeVar

from rasero.analysis.confidence_types import ConfidenceFigures
from rasero.analysis.figure_types import Figures, SubjectFigures
from rasero.analysis.repeat_types import Repeats
from rasero.analysis.standing_types import Standing
from rasero.analysis.stats.intervals import Interval
from rasero.core.words import Translated


class Counts(TypedDict):
    """The verdicts on some replies, counted. Replies that are not graded are left out."""

    correct: int
    """Right replies."""
    total: int
    """Planned replies: the right, the wrong and those with no answer."""
    incorrect: int
    """Replies that gave an answer and were not right."""
    no_answer: int
    """Replies with no answer, including those that did not arrive."""
    reasons: dict[str | None, int]
    """Why there was no answer, commonest first."""
    accuracy: float | None
    """`correct` as a share of `total`. Null if there are no replies."""
    interval: Interval | None
    """Wilson's 95% interval, widened for repeated attempts and related items."""
    clusters: int
    """The units behind `interval`: groups of related items, or items where there are under ten groups."""
    wilson: Interval | None
    """Wilson's 95% interval, as if every reply were independent."""
    accuracy_answered: float | None
    """`correct` as a share of the replies that gave an answer."""
    near_misses: int
    """Wrong values within 1% of the truth."""


class Tally(Counts):
    """The counts of some planned replies, in which one that did not arrive is a miss."""

    unasked: int
    """Replies that are missing, or whose call failed."""
    so_far: Counts | None
    """The same counts without those replies. Null if there are none."""


class Repeatability(TypedDict):
    """How a subject did on the items that it was asked more than once."""

    items: int
    """Items asked more than once."""
    always: int
    """Those that it got right every time."""
    sometimes: int
    """Those that it got right only sometimes."""
    never: int
    """Those that it never got right."""
    same_answer: int
    """Those to which it gave the same answer every time."""


class Gap(TypedDict):
    """Accuracy on the type of item that the protocol expects to be easier, less that on the harder type.

    Replies that are missing or whose call failed are left out.
    """

    difference: float
    """The difference between the two shares."""
    interval: Interval
    """Newcombe's 95% interval."""
    harder: bool
    """Whether the whole interval lies above zero."""
    clusters: list[int]
    """The units behind the interval: those of the easier type, and those of the harder."""


class CurveFigures(TypedDict):
    """A fitted curve: accuracy is 1 / (1 + exp(`slope` × (level − `midpoint`)))."""

    midpoint: float
    """The level at which it is one half. Beyond the levels tried, it serves only to draw the curve."""
    slope: float
    """The fall in log-odds for each level."""


class BreakingPointFigures(TypedDict):
    """The level at which a logistic curve of accuracy falls to one half."""

    where: Literal["below", "within", "above", "undetermined"]
    """Where it lies against the levels tried. Undetermined if its interval passes both their ends."""
    level: float | None
    """The level. Null unless it lies within those tried."""
    low: float | None
    """The lower end of its 95% profile-likelihood interval. Null beyond the levels tried."""
    high: float | None
    """The upper end. Null beyond the levels tried."""
    levels: list[int]
    """The levels tried, in order."""
    curve: CurveFigures | None
    """The curve that fits best. Null if `where` is undetermined."""


class SizeLimit(TypedDict):
    """The breaking point of one family, as a size in the family's unit, to two significant digits."""

    unit: Translated
    """What the sizes count, in the plural."""
    where: Literal["below", "within", "above", "undetermined"]
    """Where it lies against the sizes tried. Undetermined if its interval passes both their ends."""
    size: int | None
    """The size at which accuracy falls to one half. Null unless it lies within those tried."""
    low: int | None
    """The lower end of its 95% profile-likelihood interval. Null beyond the sizes tried."""
    high: int | None
    """The upper end. Null beyond the sizes tried."""
    sizes: list[int]
    """The size at each level tried, in order."""


class Headroom(TypedDict):
    """The families in which a subject had not broken by the last level asked, and which go higher."""

    level: int
    """The last level asked."""
    top: int
    """The highest level that any of these families has."""
    families: list[str]
    """Their names."""


class SuggestedMarker(TypedDict):
    """An ending shared by most of the replies that have no answer."""

    marker: str
    """What stands before their last value, such as `A:`."""
    replies: int
    """How many replies end in that way."""


class FormatFigures(TypedDict):
    """How a subject gave its answers."""

    total: int
    """Planned replies whose prompt asks for a format that code can recognise."""
    followed: int
    """Those that gave a readable answer in that format."""
    correct: int
    """Those that followed the format and were right."""
    accuracy: float | None
    """`correct` as a share of `total`: the accuracy if only that format counts. Null if `total` is 0."""
    accuracy_followed: float | None
    """`correct` as a share of `followed`. Null if none followed the format."""
    rules: dict[str, int]
    """How many answers each rule found, commonest first."""
    ambiguous: int
    """Verdicts that rest on the choice of decimal mark, as with `1.500` in Spanish."""
    suggested_marker: SuggestedMarker | None
    """Null unless most of its replies have no answer, and most of those share an ending."""


TallyT_co = TypeVar("TallyT_co", bound=Tally, default=Tally, covariant=True)


class PartTally(Tally):
    """The tally of one part of the study."""

    sat: bool
    """Whether the subject was planned to sit this part."""
    by: ReadOnly[Mapping[str, Mapping[str, Tally]]]
    """Its tally in this part for each value of each tag, as in `parts.questions.by.type.emergent`."""
    gap: Gap | None
    """The subject's `gap`, in this part alone."""


class SubjectAccuracy(Tally, Generic[TallyT_co]):
    """One subject's tally, whole and cut finer."""

    verdicts: dict[str, int]
    """How many of its graded replies had each outcome."""
    items_asked: int
    """Graded items that it was really asked at least once."""
    items_in_study: int
    """Items on which it, or any other subject, is graded."""
    cohort: int
    """Shared by the subjects that sat the same parts, and nine tenths of the same items. The leader's is 0."""
    parts: dict[str, PartTally]
    """Its tally on each part."""
    by: ReadOnly[Mapping[str, Mapping[str, TallyT_co]]]
    """Its tally for each value of each tag, as in `by.level.3`."""
    attempts: Repeatability
    """Whether its attempts at an item agree."""
    gap: Gap | None
    """Null unless the protocol contrasts two types of item, and the subject was asked both."""
    breaking_point: BreakingPointFigures | None
    """Null unless it was asked several levels, all of them whole numbers."""
    size_limits: dict[str, SizeLimit]
    """By family, for those that declare their sizes and were asked at more than one."""
    headroom: Headroom | None
    """Null unless a higher level would tell more about it."""
    format: FormatFigures | None
    """Null unless the protocol compares a final answer with a key."""
    format_so_far: FormatFigures | None
    """The same without the replies that are missing or whose call failed. Null if there are none."""
    confidence: ConfidenceFigures | None
    """Null unless the study asks for a confidence, or one was imported with its replies."""
    repeats: Repeats | None
    """Null unless some item has several attempts."""


class PairedTest(TypedDict):
    """Two subjects, on the replies that both were really asked for."""

    first: str
    """The one that was right more often."""
    second: str
    """The other."""
    correct: list[int]
    """The right replies of the first and of the second."""
    total: int
    """Replies that both were asked for."""
    clusters: int
    """The units of the test: groups of related items, or items where there are under ten groups."""
    differing_clusters: int
    """The units on which the two scored differently."""
    p: float
    """The p value of an exact sign-flip test."""
    difference: float
    """The accuracy of the first, less that of the second. It is never negative."""
    interval: Interval
    """Its paired 95% interval, uncorrected for the number of pairs. It holds zero unless `p` is at most 0.05."""


class Comparison(PairedTest):
    """A paired test, read among the others of its part."""

    part: str | None
    """The part compared. Null for all items."""
    p_adjusted: float
    """The p value after Holm's correction for the number of pairs."""
    detectable: bool
    """Whether `p_adjusted` is at most 0.05."""
    pairs: int
    """How many pairs share that correction."""
    lost_to_correction: bool
    """Whether `p` is at most 0.05, and `p_adjusted` is not."""
    too_few_clusters: bool
    """Whether so few units could not show any difference, among this many pairs."""
    too_few_differ: bool
    """Whether so few units differ that they could not show a difference, even for one pair alone."""
    large_but_clustered: bool
    """Whether a difference of 25 points or more went undetected where related items count together."""


class Effect(TypedDict):
    """What a condition changed, on the replies that were really asked for under both it and the baseline."""

    total: int
    """Replies that were asked for under both."""
    correct: int
    """Those that were right under the condition."""
    baseline_correct: int
    """Those that were right under the baseline."""
    difference: float
    """The accuracy under the condition, less that under the baseline, as a share."""
    interval: Interval
    """Its paired 95% interval, uncorrected. It holds zero unless `p` is at most 0.05."""
    p: float
    """The p value of an exact sign-flip test."""
    clusters: int
    """The units of the test: groups of related items, or items where there are under ten groups."""


class Contrast(Effect):
    """A planned contrast: one subject under a condition, against itself under the baseline."""

    subject: str
    """The subject's name, without a condition."""
    condition: str
    """The condition's name."""
    baseline: str
    """The name of the first condition."""
    p_adjusted: float
    """The p value after Holm's correction for the number of planned contrasts."""
    detectable: bool
    """Whether `p_adjusted` is at most 0.05."""
    too_few_clusters: bool
    """Whether so few units could not show any effect, among this many contrasts."""
    by: dict[str, dict[str, Effect]]
    """The effect for each value of each tag, as in `by.level.3`. These were not planned, and are not corrected."""


class SuspectKey(TypedDict):
    """An item to which several subjects, and all who answered, gave the same wrong answer."""

    item: str
    """The item's id."""
    answer: str
    """The answer that they gave."""
    replies: int
    """How many replies gave it."""


class Lead(TypedDict):
    """Who scored highest, among the ranked subjects that sat the most items."""

    best: list[str]
    """The subject with the highest score, and any that tie with it."""
    rivals: int
    """How many subjects sat that many items, the best included."""
    could_overtake: list[str]
    """Those that would pass the best if their missing replies were right."""


class CountedOutcomes(TypedDict):
    """How the outcomes found in the study were counted."""

    correct: list[str]
    """Those counted as right."""
    incorrect: list[str]
    """Those counted as wrong."""


class StudyAccuracy(TypedDict):
    """The accuracy figures that belong to no single subject."""

    parts: list[str]
    """The parts of the study."""
    comparisons: list[Comparison]
    """Every pair of subjects that are not exploratory: on all items, then on each part if there are several."""
    contrasts: list[Contrast]
    """Each subject that is not exploratory, under each condition but the first, if any of their replies pair."""
    suspect_keys: list[SuspectKey]
    """Items whose key should be checked."""
    ranking: list[str]
    """The subjects that have replies and are not exploratory, by their own `accuracy`, whatever each one sat."""
    lead: Lead | None
    """Null if no subject is ranked. It counts missing replies as misses, which `standings` does not."""
    standings: list[Standing]
    """Who is ahead: among all, in each other cohort that sat every part, and in each of several parts."""
    common: dict[str, Counts]
    """Each ranked subject on the replies that all were asked for, the best first. Empty if they are of one cohort."""
    outcomes: CountedOutcomes
    """Which outcomes lie behind `correct` and `incorrect`."""


SubjectAccuracyT_co = TypeVar("SubjectAccuracyT_co", bound=SubjectAccuracy, default=SubjectAccuracy, covariant=True)


class AccuracyAnalysis(StudyAccuracy, Generic[SubjectAccuracyT_co]):
    """What a scoring protocol's `analyse` gives, before the common figures join it."""

    subjects: ReadOnly[Mapping[str, SubjectAccuracyT_co]]
    """The accuracy of each subject, by name."""


class ScoredSubject(SubjectAccuracy[TallyT_co], SubjectFigures, Generic[TallyT_co]):
    """All the figures of one subject whose replies are scored."""


ScoredSubjectT_co = TypeVar("ScoredSubjectT_co", bound=ScoredSubject, default=ScoredSubject, covariant=True)


class ScoredFigures(Figures[ScoredSubjectT_co], StudyAccuracy, Generic[ScoredSubjectT_co]):
    """All the figures of a study whose replies are scored."""


def has_accuracy(subject: SubjectFigures) -> TypeGuard[ScoredSubject]:
    """Tells whether a subject of any protocol has a score."""
    return {"correct", "total", "accuracy"} <= set(subject)
