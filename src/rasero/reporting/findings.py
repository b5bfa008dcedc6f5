"""What comes first in a report: the protocol's findings, and what a reader must know to weigh them."""

from typing import TYPE_CHECKING, Any

from rasero.analysis.figure_types import Figures
from rasero.coding.settling import UNSETTLED
from rasero.core.words import Voice
from rasero.document import Cell
from rasero.reporting.coding import STATE_NAMES
from rasero.reporting.costs import cost_findings
from rasero.reporting.effects import effect_findings
from rasero.reporting.retractions import retraction_findings
from rasero.reporting.seals import seal_findings

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol


def findings_of(figures: Figures, protocol: "Protocol[Any]", t: Voice) -> list[Cell]:
    subjects = figures["subjects"]
    points = [Cell(fault, alert=True) for fault in figures.get("faults", [])]
    if not any(subject["replies"] for subject in subjects.values()):
        points.append(
            Cell(
                t(
                    "There are no replies yet, so there is nothing to conclude.",
                    "Aún no hay respuestas, así que no hay nada que concluir.",
                )
            )
        )
    points += effect_findings(figures, protocol.study, t)
    points += [Cell(point) if isinstance(point, str) else point for point in protocol.findings(figures, t)]
    points += cost_findings(figures, t)
    if figures["uncollected"]:
        share = t.out_of(figures["uncollected"], figures["planned"])
        text = t(
            f"The study is incomplete. Planned replies that are missing or failed: {share}.",
            f"El estudio está incompleto. Respuestas previstas que faltan o fallaron: {share}.",
        )
        points.append(Cell(text, "#omissions", alert=True))
    states = figures["coding"]["states"] if figures["coding"] else {}
    if pending := [(state, states[state]) for state in UNSETTLED if states.get(state)]:
        counts = "; ".join(f"{STATE_NAMES[state].say(t.language).lower()}, {count}" for state, count in pending)
        lead = t("Replies whose codes are not settled", "Respuestas cuyos códigos no son firmes")
        points.append(Cell(f"{lead}: {counts}.", "#coding", alert=True))
    if flagged := [name for name, subject in subjects.items() if subject["flags"]]:
        text = t(
            f"There are warnings on the conditions of {t.listing(flagged)}.",
            f"Hay avisos sobre las condiciones de {t.listing(flagged)}.",
        )
        points.append(Cell(text, "#method", alert=True))
    if mended := list(dict.fromkeys(erratum["item"] for erratum in figures["errata"])):
        text = t(
            f"Items whose key was mended after sealing: {t.listing(mended)}.",
            f"Ítems cuya clave se corrigió después del sellado: {t.listing(mended)}.",
        )
        points.append(Cell(text, "#method", alert=True))
    return [*points, *retraction_findings(figures["retractions"], t), *seal_findings(figures["seals"], t)]
