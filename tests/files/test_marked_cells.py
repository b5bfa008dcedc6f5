"""Percentages, errors and formulas in xlsx and ods."""

import io
import zipfile

import openpyxl
import pytest

from rasero import BadInput
from rasero.files.reading import Columns, read_table

SPACES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "calcext"))


def xlsx(value, format="General"):
    book, data = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Bank")
    sheet["B3"], sheet["C3"], sheet["B5"], sheet["C5"] = "id", "answer", "a", value
    sheet["C5"].number_format = format
    book.save(data)
    return data.getvalue()


def ods(attributes, shown):
    def cell(text, attributes='office:value-type="string"'):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    gap, data = '<table:table-cell table:number-columns-repeated="2"/>', io.BytesIO()
    rows = (
        f'<table:table-row table:number-rows-repeated="2">{gap}</table:table-row>'
        f"<table:table-row>{gap}{cell('id')}{cell('answer')}</table:table-row>"
        f"<table:table-row>{gap}{cell('a')}{cell(shown, attributes)}</table:table-row>"
    )
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="a">{rows}</table:table>'
        archive.writestr("content.xml", f"<office:document-content {SPACES}>{table}</office:document-content>")
    return data.getvalue()


def percent(value):
    return f'office:value-type="percentage" office:value="{value}"'


def row_in(folder, data):
    (folder / "sheet").write_bytes(data)
    [row] = read_table(folder / "sheet", Columns(["id", "answer"])).rows
    assert row.text("id") == "a"
    return row


SHOWN = [
    (xlsx(0.25, "0%"), "25%"),
    (xlsx(1, "0%"), "100%"),
    (xlsx(0.07, "0.00%"), "7.00%"),
    (xlsx(-0.125, "0.0\\ %;[Red]-0.0\\ %"), "-12.5%"),
    (xlsx(0.12125, "0.000%"), "12.1250%"),
    (xlsx(25, '0"%"'), "25"),
    (xlsx("text", "0%"), "text"),
    (ods(percent(0.25), "25%"), "25%"),
    (ods(percent(0.125), "12,50 %"), "12.50%"),
]
REFUSED = [
    (xlsx(0.255, "0%"), r"25\.5%, which its percentage format shows as 26%"),
    (ods(percent(0.004), "0%"), "shows as 0%"),
    (xlsx("#DIV/0!"), "#DIV/0!, a spreadsheet's error"),
    (xlsx("#N/A", "0%"), "#N/A, a spreadsheet's error"),
    (xlsx("=1/4"), "never calculated"),
    (ods('office:value-type="string" office:string-value="" calcext:value-type="error"', "Err:502"), "Err:502, a"),
    (ods('table:formula="of:=1/0" office:value-type="float" office:value="0"', "#DIV/0!"), "#DIV/0!, a"),
]


@pytest.mark.parametrize(("data", "text"), SHOWN, ids=[text for _, text in SHOWN])
def test_a_percentage_is_read_as_shown(tmp_path, data, text):
    assert row_in(tmp_path, data).text("answer") == text


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_misleading_cell_is_an_error_to_use(tmp_path, data, cause):
    row = row_in(tmp_path, data)
    with pytest.raises(BadInput, match=f"answer holds .*{cause}"):
        row.optional("answer")
