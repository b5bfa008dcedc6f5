"""The figures on what several attempts at an item are worth."""

from typing_extensions import TypedDict


class AtK(TypedDict):
    """What k attempts give, as a mean over items. Both shares are unbiased estimates from all the attempts."""

    k: int
    """The number of attempts."""
    items: int
    """Items with at least k attempts that arrived."""
    left_out: int
    """Items planned for k or more that have fewer, because calls are missing or failed."""
    pass_at_k: float | None
    """The chance that at least one of k attempts is right. Null if `items` is 0."""
    all_right: float | None
    """The chance that all k are right. Null if `items` is 0."""


class MajorityVote(TypedDict):
    """The commonest value among each item's attempts. A reply with no answer casts no vote."""

    items: int
    """Items whose attempts all arrived."""
    left_out: int
    """Items with an attempt that is missing or failed."""
    correct: int
    """Items on which a right value had more votes than any other."""
    ties: int
    """Items on which several values came first. They count as misses."""
    accuracy: float | None
    """`correct` as a share of `items`. Null if that is 0."""


class Repeats(TypedDict):
    """A subject's figures on the items that were planned for more than one attempt."""

    at_k: list[AtK]
    """For each k up to 10, some round ones beyond, and each number of attempts planned."""
    majority: MajorityVote | None
    """Null unless the answers are values that can be compared, which schedules and proofs are not."""
