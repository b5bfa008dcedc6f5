"""report.html: findings first, then the protocol's sections, the replies, and the method."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any

from rasero.analysis.figure_types import Figures
from rasero.analysis.results import Results
from rasero.core.words import Voice
from rasero.document import Bullets, Section
from rasero.document.html import rendered_page
from rasero.document.saving.catalogue import Case, Catalogue, Page
from rasero.reporting.codebook import codebook_section
from rasero.reporting.coding import coding_blocks
from rasero.reporting.costs import cost_blocks
from rasero.reporting.drawn import drawings_of
from rasero.reporting.effects import effect_blocks
from rasero.reporting.findings import findings_of
from rasero.reporting.method import closing_sections
from rasero.reporting.replies import ReplyList
from rasero.reporting.tool_use import tool_blocks

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol


def page_of(
    results: Results, figures: Figures, protocol: "Protocol[Any]", t: Voice, others: Sequence[tuple[str, Figures]] = ()
) -> Page:
    replies = ReplyList(results, protocol, t)
    illustrations, undrawn = drawings_of(replies.rows, protocol, t)
    beside = [block for name, other in others for block in protocol.beside(figures, other, name, t)]
    coding = figures["coding"]
    coded = coding_blocks(results.coding, coding, not protocol.analyses_codes, t) if results.coding and coding else ()
    effects = effect_blocks(figures, results.study, partial(protocol.label, t=t), t)
    middle = [
        Section("effects", t("Effects", "Efectos"), list(effects)),
        *protocol.sections(results, figures, t),
        Section("tool", t("The Python tool", "La herramienta de Python"), list(tool_blocks(figures, t))),
        Section("beside", t("Beside other studies", "Junto a otros estudios"), beside),
        *([codebook_section(results.coding.codebook, t)] if results.coding else []),
        Section("coding", t("Judged by people", "Juzgado por personas"), list(coded)),
        Section("cost", t("Cost", "Costo"), list(cost_blocks(figures, results.study.costs, t))),
    ]
    sections = [
        Section("findings", t("Findings", "Hallazgos"), [Bullets(findings_of(figures, protocol, t))]),
        *(section for section in middle if section.blocks),
        Section("replies", t("Replies", "Respuestas"), [*replies.notes(), *undrawn]),
        *closing_sections(results, figures, protocol, t),
    ]
    dates = sorted(date[:10] for subject in figures["subjects"].values() for date in subject["dates"] or ())
    illustrations = {number: [*map(copy, blocks)] for number, blocks in illustrations.items()}
    cases = (Case(*replies.rows[number].slot, blocks) for number, blocks in illustrations.items())
    catalogue = Catalogue(sections, t, cases)
    html = rendered_page(
        "rasero.reporting",
        "report",
        "report.css",
        "codes.css",
        "codes.js",
        "markdown.js",
        "reply.js",
        "search.js",
        "report.js",
        "blocks.js",
        "grids.css",
        "grids.js",
        t=t,
        title=results.study.title or protocol.title.say(t.language),
        kind=protocol.title.say(t.language),
        authors=results.study.authors,
        dates=" – ".join(dict.fromkeys(dates[:1] + dates[-1:])),
        figures=figures,
        sections=sections,
        catalogue=catalogue,
        illustrations=illustrations,
        undrawn=undrawn,
        sample_note=replies.sample_note(),
        data=replies.script(),
    )
    return Page(html, catalogue)
