"""A chart as an SVG file that stands alone, and that any viewer draws alike.

It reads the markup by patterns, which is safe because `Svg` escapes every quote and bracket of a text.
"""

import re
from html import escape

from rasero.document.blocks import Chart
from rasero.document.saving.wrapping import letter_width, wrapped
from rasero.document.svg import INK, MUTED, PAPER

FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"
# At this width, a chart scaled to the line of an article keeps type that can be read.
_USUAL_WIDTH, _LEAST_WIDTH, _MARGIN = 560, 480, 16
_TITLE_SIZE, _NOTE_SIZE, _LEADING = 16, 12, 1.4
# How much wider than `letter_width` the widest of the fonts is, in bold and plain.
_BOLD, _PLAIN = 1.36, 1.2

_ROOT = re.compile(r"<svg\b([^>]*)>(.*)</svg>", re.DOTALL)
_ONLY_FOR_PAGES = re.compile(
    r'</?a\b[^>]*>|<title>[^<]*</title>| (?:tabindex|role|class|pointer-events|(?:aria|data)-[\w-]+)="[^"]*"'
)
_SHARE = re.compile(r' ([\w-]+)="(-?[\d.]+)%"')
_UPRIGHT = ("y", "y1", "y2", "cy", "ry", "height")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_text(chart: Chart) -> str:
    drawing, width, height = _drawing(chart.svg)
    room = max(width, _LEAST_WIDTH)
    title = wrapped(chart.title, room / _TITLE_SIZE / _BOLD, letter_width)
    note = wrapped(chart.note, room / _NOTE_SIZE / _PLAIN, letter_width)
    top = _MARGIN + len(title) * _TITLE_SIZE * _LEADING + 10
    under = top + height + 8
    across, down = round(room + 2 * _MARGIN), round(under + len(note) * _NOTE_SIZE * _LEADING + _MARGIN)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {across} {down}"'
        f' font-family="{FONTS}" font-size="13" fill="{INK}">',
        f"<title>{escape(chart.title)}</title>",
        f'<rect width="{across}" height="{down}" fill="{PAPER}"/>',
        *_lines(title, _MARGIN, _TITLE_SIZE, 'font-weight="bold"'),
        f'<g transform="translate({_MARGIN} {top:g})">{drawing}</g>',
        *_lines(note, under, _NOTE_SIZE, f'fill="{MUTED}"'),
        "</svg>\n",
    ]
    return _NOT_XML.sub("\ufffd", "\n".join(parts))


def _drawing(svg: str) -> tuple[str, float, float]:
    """Gives what is inside the chart, with no links and every length fixed, and its width and height."""
    root = _ROOT.search(svg)
    attributes, inside = root.groups() if root else ("", "")
    size = dict(re.findall(r"""\s(width|height)=["']([\d.]+)(?:px)?["']""", attributes))
    box = re.search(r"""viewBox=["']0 0 ([\d.]+) ([\d.]+)""", attributes)
    width, height = map(float, box.groups() if box else (size.get("width", _USUAL_WIDTH), size.get("height", 150)))

    def fixed(share: re.Match[str]) -> str:
        whole = height if share[1] in _UPRIGHT else width
        return f' {share[1]}="{float(share[2]) * whole / 100:.5g}"'

    return _SHARE.sub(fixed, _ONLY_FOR_PAGES.sub("", inside)), width, height


def _lines(lines: list[str], top: float, size: int, style: str) -> list[str]:
    return [
        f'<text x="{_MARGIN}" y="{top + size * (1 + number * _LEADING):g}" font-size="{size}" {style}>'
        f"{escape(line)}</text>"
        for number, line in enumerate(lines)
    ]
