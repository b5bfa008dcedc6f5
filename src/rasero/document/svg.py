"""A drawing whose text is always escaped, and which looks the same saved as a file of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from textwrap import wrap
from unicodedata import east_asian_width

INK, MUTED, RULE, PAPER = "#1d2430", "#5b6472", "#d9dde3", "#ffffff"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, SKY = "#0072b2", "#e69f00", "#009e73", "#c24e00", "#56b4e9"
YELLOW, GREY, PALE_BLUE = "#f0e442", "#b9c0ca", "#dcecf7"

NARROWEST = 330
"""The width of a chart on a phone."""

Length = float | str


def across(share: float) -> str:
    """A horizontal position. Charts with no fixed width stretch to the page and keep their text's size."""
    return f"{100 * share:.2f}%"


def text_width(text: str, font_size: float) -> float:
    """Estimates the room that a text needs, erring on the side of more."""
    return font_size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "mwMW…→%@" or east_asian_width(letter) in "WF":
        return 1
    return 0.38 if letter in " .,:;/-()fijlrtIí" else 0.74 if letter.isupper() else 0.64


class Svg:
    def __init__(self, label: str, width: float | None = None) -> None:
        self._label = label
        self._width = width
        self._parts: list[str] = []
        self._has_cells = False

    def shape(self, tag: str, *, hint: str | None = None, link: str | None = None, **attributes: Length) -> None:
        title = f"<title>{escape(hint)}</title>" if hint else ""
        # Marks stay out of the tab order: a chart would take too many presses to cross.
        self._add(f"<{tag}{_attributes(attributes)}>{title}</{tag}>", link, ' tabindex="-1"')

    def text(self, x: Length, y: float, text: str, *, link: str | None = None, **attributes: Length) -> None:
        self._add(f"<text{_attributes({'x': x, 'y': y, **attributes})}>{escape(text)}</text>", link)

    def line(self, x1: Length, y1: float, x2: Length, y2: float, stroke: str = RULE, **attributes: Length) -> None:
        self.shape("line", hint=None, link=None, x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **attributes)

    def paragraph(self, x: float, top: float, text: str) -> float:
        """Writes small text in lines that fit the chart at its narrowest, and returns where it ends."""
        room = (self._width or NARROWEST) - x
        for line in wrap(text, int(len(text) * room / text_width(text, 12))) if text else ():
            self.text(x, top + 12, line, fill=MUTED, font_size=12)
            top += 17
        return top

    @contextmanager
    def cell(self, row: int, column: int, hint: str, link: str | None) -> Iterator[None]:
        """Makes what is drawn inside it a cell of a grid. The first is the grid's tab stop; arrows reach the rest."""
        tag, kind = ("a", {"href": link}) if link else ("g", {"role": "img"})
        place = {"data_row": row, "data_column": column, "tabindex": -1 if self._has_cells else 0}
        self._has_cells = True
        self._parts.append(f"<{tag}{_attributes({**kind, **place, 'aria_label': hint})}><title>{escape(hint)}</title>")
        yield
        self._parts.append(f"</{tag}>")

    def finish(self, height: float) -> str:
        size: dict[str, Length] = {"width": self._width or "100%", "height": height}
        size |= {"viewBox": f"0 0 {self._width:.5g} {height:.5g}"} if self._width else {}
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="group" aria-label="{escape(self._label)}"'
            f'{_attributes(size)} font-family="system-ui, sans-serif" font-size="13" fill="{INK}">'
            f"{''.join(self._parts)}</svg>"
        )

    def _add(self, element: str, link: str | None, extra: str = "") -> None:
        self._parts.append(f'<a href="{escape(link)}"{extra}>{element}</a>' if link else element)


def _attributes(attributes: dict[str, Length]) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{value:.5g}"}"'
        for name, value in attributes.items()
    )
