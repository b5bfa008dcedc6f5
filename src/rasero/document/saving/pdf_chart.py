"""A chart as vector PDF, drawn by Typst, which the extra `pdf` installs."""

from importlib.util import find_spec

from rasero.document.saving.svg_chart import FONTS

_CHART = b"""
#set page(width: auto, height: auto, margin: 0pt)
#set document(date: none)
#image(bytes(sys.inputs.chart), format: "svg")
"""
_LETTER = b"#sys.inputs.letter"
_FONT_IN_TYPST = "Libertinus Serif"


def can_write_pdf() -> bool:
    return find_spec("typst") is not None


class PdfPress:
    """Looks for the computer's fonts once, for many charts."""

    def __init__(self) -> None:
        import typst

        self._compiler = typst.Compiler()
        self._tried: set[str] = set()
        self.missing: set[str] = set()
        """The characters met so far that no font has."""

    def pdf_of(self, svg: str) -> bytes:
        new = {letter for letter in set(svg) - self._tried if letter > "ÿ"}
        self._tried |= new
        self.missing |= {letter for letter in new if not self._can_draw(letter)}
        # With none of the fonts that it names, a text would be left out.
        chart = svg.replace(FONTS, f"{FONTS}, {_FONT_IN_TYPST}", 1)
        pdf = self._compiler.compile(_CHART, format="pdf", sys_inputs={"chart": chart}, pdf_tags=False)
        assert isinstance(pdf, bytes)
        return pdf

    def _can_draw(self, letter: str) -> bool:
        """Typst draws an empty box in silence, except in PDF/A, which forbids it."""
        from typst import TypstError

        try:
            self._compiler.compile(_LETTER, sys_inputs={"letter": letter}, pdf_standards="a-2b", timestamp=0)
        except TypstError:
            return False
        return True
