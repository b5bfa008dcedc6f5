"""`code agree`: how well the coders agree."""

from typing import NamedTuple

from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.core.words import Voice
from rasero.document import Table
from rasero.lab.judging import judged, planned_if_possible
from rasero.lab.opening import Location, opened
from rasero.reporting.coding import reliability_tables


class Agreement(NamedTuple):
    figures: Json
    tables: list[Table]
    warnings: list[str]


def code_agree(folder: Location) -> Agreement:
    """The agreement table. It changes nothing, and does not lock the codes."""
    with opened(folder) as lab:
        warnings = planned_if_possible(lab)
        results = judged(lab)
    if not results.coding or not (figures := results.reliability):
        raise BadInput(
            f"{folder}: there are no codes yet. Start with: rasero code export {folder} --coders A,B --out pages"
        )
    return Agreement(
        figures, list(reliability_tables(results.coding.codebook, figures, Voice(results.facts["language"]))), warnings
    )
