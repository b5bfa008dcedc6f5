"""`code agree`: how well the coders agree."""

from typing import NamedTuple

from rasero.analysis.coding_types import CodingFigures
from rasero.core.errors import BadInput
from rasero.core.words import Voice
from rasero.document import Table
from rasero.lab.judging import judged
from rasero.lab.opening import Location
from rasero.lab.reading import as_sealed
from rasero.reporting.coding import reliability_tables


class Agreement(NamedTuple):
    figures: CodingFigures
    tables: list[Table]
    warnings: list[str]


def code_agree(folder: Location) -> Agreement:
    """The agreement table. It changes nothing, and does not lock the codes."""
    with as_sealed(folder) as lab:
        results, warnings = judged(lab), lab.warnings
    if not results.coding or not (figures := results.reliability):
        raise BadInput(
            f"{folder}: there are no codes yet. Start with: rasero code export {folder} --coders A,B --out pages"
        )
    return Agreement(
        figures, list(reliability_tables(results.coding, figures, Voice(results.facts["language"]))), warnings
    )
