"""Tables and charts as files, on shapes and texts that no study of ours makes."""

import random
import re
from xml.etree import ElementTree

import pytest
from support.latex import compiled

from rasero.core.words import Numeric, Voice
from rasero.document import Cell, Chart, Section, Table
from rasero.document.saving.catalogue import Case, Catalogue
from rasero.document.saving.csv_table import csv_text
from rasero.document.saving.latex_table import latex_text
from rasero.document.saving.pdf_chart import PdfPress
from rasero.document.saving.svg_chart import svg_text
from rasero.document.svg import Svg

t = Voice("en")
LETTERS = [
    chr(code)
    for start, end in ((0, 0x180), (0x391, 0x3CA), (0x2010, 0x20B0), (0x2190, 0x2196), (0x2208, 0x230C))
    for code in range(start, end)
] + list("✓✗模🙂ж")


def latex(*arguments, **more):
    return latex_text(Table(*arguments, **more), "label", t)


def test_each_number_has_a_column_and_no_text_is_a_formula():
    es = Voice("es")
    rows = [
        ["=1+1", Cell(es.fraction(1, 3), aside=es.percents((1e-9, 0.5))), es.number(-1 / 3), es.p_value(1e-5), "7"],
        ["007", Numeric("no presentada"), es.number(None), "–", "@sin datos"],
    ]
    assert csv_text(Table("", ["+a", "b", "c", "p", "d"], rows), es).splitlines() == [
        "\ufeff'+a,b (recuento),b (total),b (inferior),b (superior),c,p,d,d (nota)",
        "'=1+1,1,3,1e-09,0.5,-0.3333333333333333,1e-05,7,",
        "007,,,,,,,,'@sin datos",
    ]


@pytest.mark.parametrize("size", ["10pt", "11pt", "12pt"])
def test_any_text_and_any_shape_fit_the_page(tmp_path, size):
    draw = random.Random(1)

    def text(longest):
        return "".join(draw.choices(draw.choice([LETTERS, "WM@%_ ", "[*-'`!?", "word "]), k=draw.randrange(longest)))

    tables = [latex("Every letter", ["a", "b"], [[letter * 50, "W" * 99] for letter in LETTERS[:400:3]], prose=True)]
    tables.append(latex("Every letter", ["a"], [["".join(LETTERS)]], "".join(LETTERS)))
    for width in (1, 2, 3, 5, 12):
        rows = [[Cell(text(60), aside=text(20)) for _ in range(width)] for _ in range(4)]
        tables.append(latex(text(200), [text(90) for _ in range(width)], rows, text(400), prose=width == 5))
    tables.append(latex("Empty", ["a", "b"], []))
    compiled(tmp_path, tables, size)


def test_a_large_table_loses_nothing(tmp_path):
    rows = [[f"row{y}", *(Cell(t.fraction(y, x), aside=t.percents((0, 1))) for x in range(30))] for y in range(120)]
    wide = latex("Wide", ["Name", *(f"model{x}" for x in range(30))], rows, "The closing remark.")
    tall = latex("Tall", ["a", "b"], [["x", " ".join(f"word{n}" for n in range(900))]], prose=True)
    text = compiled(tmp_path, [wide, tall])
    assert sorted(re.findall(r"\d+/\d+", text)) == sorted(f"{y}/{x}" for y in range(120) for x in range(30))
    assert re.findall(r"word(\d+)", text) == [str(n) for n in range(900)]
    assert text.count("The closing remark.") == 1


def test_the_check_of_the_latex_can_fail(tmp_path):
    with pytest.raises(AssertionError, match="Overfull"):
        compiled(tmp_path, [r"\begin{table}\begin{tabular}{l}" + "W" * 60 + r"\end{tabular}\end{table}"])


def test_a_saved_chart_has_its_title_and_note_and_fixed_lengths():
    svg = Svg("label")
    svg.text("50%", 10, ' x="50%" <a>\x00', link="#replies")
    chart = ElementTree.fromstring(svg_text(Chart("A <title>", svg.finish(20), "A long note. " * 30)))
    title, drawn, *note = chart.iterfind(".//{*}text")
    assert (title.text, drawn.text, drawn.get("x")) == ("A <title>", ' x="50%" <a>\ufffd', "280")
    assert len(note) > 1 and " ".join(line.text for line in note) == ("A long note. " * 30).strip()
    assert float(note[-1].get("y")) < float(chart.get("height"))


def test_a_character_that_no_font_has_is_noticed():
    press = PdfPress()
    press.pdf_of(svg_text(Chart("✓ β − é \U0010fffd", Svg("label").finish(20))))
    assert press.missing == {"\U0010fffd"}


def test_file_names_are_distinct_and_safe_on_any_system():
    titles = ["Año", "AÑO", "ano", "模型", "型", "", "CON", "a/../b:*?", "x" * 300, "x" * 301]
    tables = [Table(title, ["a"], []) for title in titles]
    cases = [Case(subject, "a/b", 1, [Table("T", ["a"], [])]) for subject in ("m:1", "M/1")]
    names = [name for name, _ in Catalogue([Section("con", "", tables)], t, cases).files()]
    assert len(set(names)) == len(names) == 2 * (len(titles) + len(cases))
    assert all(re.fullmatch(r"(cases/)?[a-z0-9-]+_[a-z0-9_-]{1,60}\.(csv|tex)", name) for name in names)
