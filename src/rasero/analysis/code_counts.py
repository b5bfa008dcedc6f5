"""How often each subject got each code, for protocols that do not analyse the codes themselves."""

from collections import Counter, defaultdict

from rasero.coding.codebook import Field, listed
from rasero.coding.settling import Coding


def code_counts(coding: Coding, field: Field) -> dict[str, Counter[str]]:
    """Counts the settled codes of one field, by subject. A subject that has none is left out."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for slot, settled in coding.settled.items():
        for value in listed(settled.codes.get(field.name, [])):
            counts[slot.subject][value] += 1
    return dict(counts)
