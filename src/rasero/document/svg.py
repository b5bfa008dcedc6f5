"""A drawing whose text is always escaped, and which looks the same saved as a file of its own."""

from html import escape

INK, MUTED, RULE, PAPER = "#1d2430", "#5b6472", "#d9dde3", "#ffffff"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, SKY = "#0072b2", "#e69f00", "#009e73", "#c24e00", "#56b4e9"
GREY, PALE_BLUE = "#b9c0ca", "#dcecf7"

Length = float | str


def across(share: float) -> str:
    """A horizontal position. Charts with no fixed width stretch to the page and keep their text's size."""
    return f"{100 * share:.2f}%"


class Svg:
    def __init__(self, label: str, width: float | None = None) -> None:
        self._label = label
        self._width = width
        self._parts: list[str] = []

    def shape(self, tag: str, *, hint: str | None = None, link: str | None = None, **attributes: Length) -> None:
        title = f"<title>{escape(hint)}</title>" if hint else ""
        # Marks stay out of the tab order: a heat map would take thousands of presses to cross.
        self._add(f"<{tag}{_attributes(attributes)}>{title}</{tag}>", link, ' tabindex="-1"')

    def text(self, x: Length, y: float, text: str, *, link: str | None = None, **attributes: Length) -> None:
        self._add(f"<text{_attributes({'x': x, 'y': y, **attributes})}>{escape(text)}</text>", link)

    def line(self, x1: Length, y1: float, x2: Length, y2: float, stroke: str = RULE, **attributes: Length) -> None:
        self.shape("line", hint=None, link=None, x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **attributes)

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
