"""The figures on who is ahead."""

from typing_extensions import TypedDict


class Margin(TypedDict):
    """A leader against one rival, on the replies that both were really asked for."""

    rival: str
    """The rival's name."""
    correct: list[int]
    """The right replies of the leader and of the rival."""
    total: int
    """Replies that both were asked for."""
    difference: float
    """The accuracy of the leader, less that of the rival. It is never negative."""
    clusters: int
    """The units of the test: groups of related items, or items where there are under ten groups."""
    p: float
    """The p value of an exact sign-flip test."""
    p_adjusted: float
    """The p value after Holm's correction: that of the planned contrast if the two form one, or else of the pair."""
    detectable: bool
    """Whether `p_adjusted` is at most 0.05."""


class Standing(TypedDict):
    """Who is ahead among some subjects. Each pair is judged only on the replies that both were asked for."""

    part: str | None
    """The part judged. Null for all items."""
    subjects: list[str]
    """Those set against each other. One that was asked under a tenth of the items of another is left out."""
    leader: str | None
    """The one that shares replies with every other, and is behind none. Null if there is no such subject."""
    margins: list[Margin]
    """The leader against each of the others. The runner-up is first."""
    unfinished: list[str]
    """Those whose missing or failed replies could change who is ahead."""
