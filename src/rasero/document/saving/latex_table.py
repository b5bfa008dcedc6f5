"""A table as LaTeX, to `\\input` in a document that loads no package."""

from collections.abc import Iterator, Sequence

from rasero.core.words import Voice
from rasero.document.blocks import Table
from rasero.document.saving.latex_layout import COLUMN_GAP, PAGE_WIDTH, Part, Row, lines_of, parts_of
from rasero.document.saving.latex_text import UNKNOWN, escaped

_ROOM_TO_WAIT = r"\extrafloats{1}\deadcycles=0"
"""Without it, LaTeX stops at about fifty tables in a row."""
_SAME_NUMBER = r"\tablename~\thetable:"
_CAPTION_WIDTH = 30
_LONGEST_NOTE = 16
"""A note of more lines follows the table as a paragraph, which may run over pages."""


def latex_text(table: Table, label: str, t: Voice) -> str:
    caption, note = lines_of(table.title, _CAPTION_WIDTH), lines_of(table.note, PAGE_WIDTH)
    under, after = (note, []) if len(note) <= _LONGEST_NOTE else ([], note)
    parts = parts_of(table, taken=1.3 * len(caption) + 2 + len(under))
    # A long name leaves too few spaces to justify a line.
    ragged = r"\protect\raggedright " if len(caption) > 1 else ""
    lines: list[str] = []
    for number, part in enumerate(parts, start=1):
        title = _paragraph(caption) + (f" ({t.out_of(number, len(parts))})" if len(parts) > 1 else "")
        lines += [
            _ROOM_TO_WAIT + t(" % lets many tables wait for a page", " % deja que muchas tablas esperen página"),
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\caption{{{ragged}{title}}}\label{{tab:{label}}}" if number == 1 else rf"{_SAME_NUMBER} {title}\par",
            rf"\smallskip\footnotesize\setlength{{\tabcolsep}}{{{COLUMN_GAP / 2}em}}",
            *_tabular(part),
            *(_note(under) if number == len(parts) else ()),
            r"\end{table}",
        ]
    body = "\n".join([*lines, *_note(after), ""])
    return "".join(f"% {remark}\n" for remark in _remarks(body, t)) + body


def _remarks(body: str, t: Voice) -> Iterator[str]:
    yield t("Made by Rasero. Needs no package.", "Hecho con Rasero. No necesita ningún paquete.")
    if UNKNOWN in body:
        yield t(
            "A character that pdflatex cannot print is given by its Unicode number, in square brackets.",
            "Un carácter que pdflatex no puede imprimir se da por su número Unicode, entre corchetes.",
        )


def _paragraph(lines: Sequence[str]) -> str:
    return "\n".join(map(escaped, lines))


def _note(lines: Sequence[str]) -> list[str]:
    return [rf"\par\smallskip{{\footnotesize\raggedright {_paragraph(lines)}\par}}"] if lines else []


def _tabular(part: Part) -> Iterator[str]:
    yield rf"\begin{{tabular}}{{@{{}}{part.alignment}@{{}}}}"
    yield r"\hline\noalign{\smallskip}"
    yield _row(part.heading)
    yield r"\hline\noalign{\smallskip}"
    yield from map(_row, part.rows)
    yield r"\hline"
    yield r"\end{tabular}"


def _row(row: Row) -> str:
    return " \\\\\n".join(" & ".join(map(escaped, line)) for line in row) + r" \\[2pt]"
