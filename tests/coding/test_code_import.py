"""`code import` accounts for every row, and no order of importing changes the result."""

import csv
import os
import random
import re
import shutil
import zipfile
from datetime import UTC, datetime, timedelta, timezone

import openpyxl
import pytest
from support.studies import cli, query, reply, write_lines
from support.waves import code, coded, slots, wave

import rasero
from rasero import BadInput

SLOTS = slots(["model-x"])
FIRST = SLOTS[0]
MONDAY, TUESDAY, FRIDAY = (datetime(2020, 3, day, 12, tzinfo=UTC) for day in (2, 3, 6))


@pytest.fixture(scope="module")
def uncoded(tmp_path_factory):
    return wave(tmp_path_factory.mktemp("wave"), ["model-x"])


@pytest.fixture
def folder(uncoded, tmp_path):
    return shutil.copytree(uncoded, tmp_path / "study")


def page_file(path, rows, saved):
    return write_lines(path.with_suffix(".jsonl"), [row | {"saved": saved.isoformat()} for row in rows])


def csv_file(path, rows, saved):
    with (path := path.with_suffix(".csv")).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
    os.utime(path, (saved.timestamp(), saved.timestamp()))
    return path


def workbook(path, rows, saved):
    """Its date on the disk is now, as after a download."""
    book, header = openpyxl.Workbook(), list({name: None for row in rows for name in row})
    for cells in [header, *([row.get(name) for name in header] for row in rows)]:
        book.active.append(cells)
    book.properties.modified = saved.astimezone(UTC).replace(tzinfo=None)
    with zipfile.ZipFile(path := path.with_suffix(".xlsx"), "w") as archive:
        openpyxl.writer.excel.ExcelWriter(book, archive).write_data()
    return path


def imported(folder, rows):
    return rasero.code_import(folder, write_lines(folder / "codes.jsonl", rows))


def fates(done):
    return {fate: count for fate, count in done.rows.items() if count}


def negs(folder):
    return [row["NEG"] for row in rasero.export(folder, codes=True)]


def ids(folder, coder="A"):
    """A coder's blind id for each text."""
    [sheet] = rasero.code_export(folder, coder, folder / "pages", format="csv").paths
    rows = list(csv.DictReader(sheet.read_text("utf-8").splitlines()))
    sheet.unlink()
    return {row["id"]: row["text"] for row in rows}


def test_every_row_is_counted_once_and_told(folder):
    a, b, c, d, e, f = SLOTS
    rasero.code_import(folder, page_file(folder / "1", [coded(slot, "A") for slot in (a, b, c)], TUESDAY))
    rows = [
        coded(a, "A"),
        coded(b, "A", "1000"),
        coded(c, "A", "2000", saved=MONDAY.isoformat()),
        coded(d, "A"),
        coded(d, "a"),
        e | {"coder": "A", "note": "later"},
        f | {"coder": "A"},
    ]
    path = write_lines(folder / "2.jsonl", [{"saved": FRIDAY.isoformat()} | row for row in rows])
    assert rasero.code_import(shutil.copytree(folder, folder.parent / "copy"), path) == (2, 2, 1)
    done = cli("code", "import", folder, path)
    assert done.returncode == 0
    assert (
        "7 rows: 1 new, 1 changed, 1 already stored, 1 older than what is stored, 1 repeated in the file, "
        "1 unfinished, 1 empty."
    ) in done.stderr
    assert re.search("line 6: it has a note and no codes", done.stderr)
    assert re.search(r"line 3: the stored codes still count.*2020-03-03", done.stderr)
    assert negs(folder) == ["0", "1", "0", "0"]


def test_a_refused_file_names_all_its_faults_and_the_next_is_still_imported(folder):
    rows = [coded(SLOTS[0], "A", "7000"), coded(SLOTS[1], "A"), *(coded(s, "A", DEV="") for s in SLOTS[2:4])]
    bad, good = write_lines(folder / "a.jsonl", rows), write_lines(folder / "b.jsonl", [coded(FIRST, "B")])
    done = cli("code", "import", folder, bad, good)
    assert done.returncode == 2
    assert re.search(
        r"line 1: NEG: '7'.*\n.*line 3: DEV is missing.*1 row more: line 4\n.*4 rows: 3 refused, 1 new", done.stderr
    )
    assert query(folder, "SELECT coder FROM codes") == [("B",)]


@pytest.mark.parametrize("write", [page_file, csv_file, workbook])
def test_a_ruling_may_leave_an_optional_field_empty(folder, write):
    code(folder, [coded(s, c, UNMENTIONED=int((s, c) == (FIRST, "B"))) for s in SLOTS for c in "AB"])
    rasero.code_adjudicate(folder, "C", folder / "pages")
    ruling = FIRST | {"coder": "C", "UNMENTIONED": None}
    with pytest.raises(BadInput, match="It has 1 row: 1 empty"):
        rasero.code_import(folder, write(folder / "blank", [ruling], MONDAY))
    assert rasero.code_import(folder, write(folder / "c", [ruling | {"note": "Cannot tell."}], MONDAY)).added == 1
    settled = next(row for row in rasero.export(folder) if row.get("coding") == "adjudicated")
    assert ("UNMENTIONED" in settled, settled["ACEP"]) == (False, "0")
    assert rasero.report(folder).figures["fully_coded"]


def test_a_reason_alone_does_not_settle_a_required_field(folder):
    code(folder, [coded(slot, coder, digits) for slot in SLOTS[:2] for coder, digits in [("A", "0000"), ("B", "1000")]])
    rasero.code_adjudicate(folder, "C", folder / "pages")
    done = imported(folder, [FIRST | {"coder": "C", "note": "Hard."}, coded(SLOTS[1], "C", "1010", note="Denies it.")])
    assert fates(done) == {"new": 1, "unfinished": 1}
    assert [warning for warning in done.warnings if "not in dispute" in warning] == [
        f"{folder / 'codes.jsonl'}, line 2: RECL is not in dispute, so the ruling leaves it as it was."
    ]
    assert rasero.code_agree(folder).figures["states"]["disputed"] == 1


def test_a_ruling_decides_a_field_that_hangs_on_a_disputed_one(folder):
    code(folder, [coded(FIRST, "A", UNMENTIONED=1), coded(FIRST, "B", UNMENTIONED=1), coded(FIRST, "D", "0200")])
    rasero.code_adjudicate(folder, "C", folder / "pages")
    code(folder, [FIRST | {"coder": "C", "ACEP": 2, "note": "It is tired."}])
    settled = next(row for row in rasero.export(folder) if row.get("coding") == "adjudicated")
    assert ("UNMENTIONED" in settled, settled["ACEP"]) == (False, "2")


@pytest.mark.parametrize(
    ("older", "newer"), [(page_file, page_file), (csv_file, csv_file), (workbook, workbook), (workbook, page_file)]
)
def test_an_older_file_does_not_undo_a_newer(folder, older, newer):
    rasero.code_import(folder, newer(folder / "new", [coded(FIRST, "A", "2000")], TUESDAY))
    done = rasero.code_import(folder, older(folder / "old", [coded(FIRST, "A"), coded(SLOTS[1], "A")], MONDAY))
    assert (done, fates(done), negs(folder)) == ((1, 1, 1), {"new": 1, "older": 1}, ["2", "0"])


@pytest.mark.parametrize(
    ("saved", "counts", "told"),
    [
        ("2020-03-03T13:30:00+02:00", False, "still count"),
        ("2020-03-03T07:30:00-05:00", True, None),
        ("2020-03-03 11:59:59 UTC", False, "still count"),
        ("2020-03-03T12:00:00.001Z", True, None),
        ("2020-03-03T14:00:00+02:00", True, "same date"),
        ("2020-03-01", False, "still count"),
        ("2020-03-03", True, None),
        (datetime(2020, 3, 1, 9), False, "still count"),
        ("13/02/2020 9:30", False, "still count"),
        ("2/13/2020 9:30:00 pm", False, "still count"),
        ("01.03.2020", False, "still count"),
        ("2020/03/01 09:30", False, "still count"),
        ("01/02/2020", True, "not a clear date"),
        ("0001-01-01T00:00+05:00", True, "not a clear date"),
        (None, True, "check that this is the newer file"),
    ],
)
def test_how_a_date_is_read(folder, saved, counts, told):
    rasero.code_import(folder, page_file(folder / "first", [coded(FIRST, "A")], TUESDAY))
    done = rasero.code_import(folder, workbook(folder / "next", [coded(FIRST, "A", "2000", saved=saved)], FRIDAY))
    assert negs(folder) == ["2" if counts else "0"]
    assert told in done.warnings[0] if told else not done.warnings


@pytest.mark.parametrize("write", [csv_file, workbook])
def test_of_files_dated_in_the_same_second_the_last_imported_counts(folder, write):
    for digit in "201":
        done = rasero.code_import(folder, write(folder / digit, [coded(FIRST, "A", f"{digit}000")], MONDAY))
        assert negs(folder) == [digit]
    assert "check that this is the newer file" in done.warnings[0]


def test_an_old_table_downloaded_again_is_known(folder):
    for digits, saved in [("0000", MONDAY), ("1000", TUESDAY), ("0000", FRIDAY)]:
        done = rasero.code_import(folder, csv_file(folder / "a", [coded(FIRST, "A", digits)], saved))
    assert (negs(folder), "imported before" in done.warnings[0]) == (["1"], True)


def test_an_older_file_is_harmless_after_the_lock(folder):
    rasero.code_import(folder, page_file(folder / "new", [coded(FIRST, coder, "1000") for coder in "AB"], TUESDAY))
    rasero.code_lock(folder)
    assert fates(rasero.code_import(folder, page_file(folder / "old", [coded(FIRST, "A")], MONDAY))) == {"older": 1}
    with pytest.raises(BadInput, match="NEG: the codes are locked"):
        rasero.code_import(folder, page_file(folder / "late", [coded(FIRST, "A")], FRIDAY))
    assert negs(folder) == ["1", "1"]
    assert rasero.verify(rasero.publish(folder, folder.parent / "bundle").path).differences == []


@pytest.mark.parametrize("slip", ["Jose", "José.", "Ｊosé"])
def test_a_slip_in_a_name_does_not_make_a_second_coder(folder, slip):
    code(folder, [coded(FIRST, "José"), coded(FIRST, "Josué")])
    with pytest.raises(BadInput, match="almost the same as 'José'"):
        code(folder, [coded(FIRST, slip)])


def test_a_column_that_is_not_read_is_named(folder):
    [warning] = imported(folder, [coded(FIRST, "A", UNMENTIOND=1, blank="", Nota="Duda.")]).warnings
    assert "'UNMENTIOND' is no field" in warning
    assert [row["note"] for row in rasero.export(folder, codes=True, out=folder / "own.xlsx")] == ["Duda."]
    again = rasero.code_import(folder, folder / "own.xlsx")
    assert (fates(again), again.warnings) == ({"unchanged": 1}, [])


def test_two_saves_joined_in_one_file(folder):
    rows = [coded(FIRST, "A", "2000", saved=FRIDAY.isoformat()), coded(FIRST, "A", saved=MONDAY.isoformat())]
    assert (fates(imported(folder, rows)), negs(folder)) == ({"new": 1, "older": 1}, ["2"])


def drawn_saves(draw, folder):
    """Three coders' files, and what each coder last said of each reply. Coders go back to earlier answers."""
    files, last = [], {}
    for coder in ("Zoe", "ana", "Luz"):
        for number in range(3):
            saved = (MONDAY + timedelta(hours=number)).astimezone(timezone(timedelta(hours=draw.randint(-11, 11))))
            rows = [coded(slot, coder, f"{draw.choice('01')}000") for slot in draw.sample(SLOTS, draw.randint(4, 6))]
            files.append(draw.choice([page_file, csv_file, workbook])(folder / f"{coder}{number}", rows, saved))
            last |= {(coder, row["item"], row["attempt"]): row["NEG"] for row in rows}
    ties = [page_file(folder / f"tie{n}", [coded(FIRST, "Tied", f"{n}000")], MONDAY) for n in range(2)]
    return files + ties, last


@pytest.mark.parametrize("seed", range(2))
def test_the_order_of_importing_does_not_change_the_result(uncoded, tmp_path, seed):
    draw = random.Random(seed)
    files, last = drawn_saves(draw, tmp_path)
    results = []
    for number, order in enumerate([files, files[::-1], draw.sample(files * 2, 2 * len(files))]):
        folder = shutil.copytree(uncoded, tmp_path / f"order-{number}")
        for file in order:
            rasero.code_import(folder, file)
        codes = [row | {"imported": None} for row in rasero.export(folder, codes=True)]
        results.append((codes, rasero.export(folder), rasero.code_agree(folder).figures))
    assert results[0] == results[1] == results[2]
    assert {(r["coder"], r["item"], r["attempt"]): r["NEG"] for r in codes if r["coder"] != "Tied"} == last


def retract(folder):
    rasero.retract(folder, **FIRST, reason="Pasted twice.")


def replace(folder):
    rasero.import_replies(folder, [reply(**FIRST, response="Otra.")])


def test_a_replacement_has_its_own_id_and_none_of_the_old_codes(folder):
    before = ids(folder)
    rows = [coded({"id": id}, "A") for id in before]
    retract(folder)
    assert fates(imported(folder, rows)) == {"new": 5, "retracted": 1}
    replace(folder)
    after = ids(folder)
    [new] = after.keys() - before.keys()
    assert (after[new], len(after)) == ("Otra.", 6)
    done = imported(folder, [*rows, coded({"id": new}, "A", "2000")])
    assert fates(done) == {"new": 1, "unchanged": 5, "retracted": 1}
    assert "a reply that was retracted" in done.warnings[0]
    assert negs(folder) == ["2", *"00000"]
    retract(folder)
    replace(folder)
    assert fates(imported(folder, [coded({"id": new}, "A", "1000")])) == {"retracted": 1}


def test_a_tables_row_for_a_retracted_reply_does_not_pass_to_its_replacement(folder):
    code(folder, [coded(FIRST, "A")])
    retract(folder)
    assert fates(imported(folder, [coded(FIRST, "B")])) == {"retracted": 1}
    replace(folder)
    assert fates(rasero.code_import(folder, csv_file(folder / "b", [coded(FIRST, "B")], MONDAY))) == {"retracted": 1}
    assert fates(imported(folder, [coded(FIRST, "A"), coded(SLOTS[1], "A")])) == {"new": 1, "retracted": 1}
    today = datetime.now().date().isoformat()
    assert fates(imported(folder, [coded(FIRST, "A", saved=today), coded(FIRST, "B", "1000")])) == {"new": 2}


def test_a_ruling_on_a_retracted_reply_is_left_out(folder):
    code(folder, [coded(FIRST, "A"), coded(FIRST, "B", "1000")])
    sheet = rasero.code_adjudicate(folder, "C", folder / "pages", format="csv")
    [case] = csv.DictReader(sheet.read_text("utf-8").splitlines())
    retract(folder)
    assert fates(imported(folder, [case | {"NEG": 1, "note": "It denies."}])) == {"retracted": 1}
