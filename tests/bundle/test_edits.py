"""Edits to a bundle, with its checksums redone."""

import json
import re
import shutil

import pytest
from support.studies import DATA, ROOT, edit, json_lines, study, write_lines

import rasero
from rasero.bundle.checksums import write_checksums
from rasero.bundle.records import FILES


@pytest.fixture
def bundle(eventful_bundle, tmp_path):
    return shutil.copytree(eventful_bundle, tmp_path / "bundle")


@pytest.fixture
def old_bundle(tmp_path):
    shutil.unpack_archive(DATA / "release-0.1.0/bank/bundle.zip", tmp_path / "old")
    return tmp_path / "old"


def told(bundle):
    write_checksums(bundle)
    return "\n".join(rasero.verify(bundle).differences)


def change(path, line, **fields):
    rows = json_lines(path)
    rows[line - 1] |= {name: new(rows[line - 1][name]) if callable(new) else new for name, new in fields.items()}
    write_lines(path, rows)


def add(path, like, **fields):
    rows = json_lines(path)
    write_lines(path, [*rows, rows[like - 1] | ({"id": len(rows) + 1} if "id" in rows[0] else {}) | fields])


def swap(old, new):
    def swapped(text):
        assert old in text
        return text.replace(old, new)

    return swapped


def test_an_honest_bundle_holds_whatever_befell_its_calls(bundle):
    statuses = [row["status"] for row in json_lines(bundle / "replies.jsonl")]
    assert statuses == ["ok", "error", "ok", "truncated", "refused", "timeout", "ok", "ok", "ok", "ok"]
    assert told(bundle) == ""
    assert not any(b"0a1b2c3d4e5f" in path.read_bytes() for path in bundle.iterdir())


@pytest.mark.parametrize(
    ("line", "fields", "expected"),
    [
        (1, {"response": swap("answer: 2", "answer: 3")}, "line 1 (m, q1, attempt 1): response is not what raw gives"),
        (1, {"response": lambda text: text + " "}, "response is not what raw gives"),
        (7, {"response": swap("answer: 1", "answer: 12")}, "response is not what raw gives"),
        (1, {"reasoning": None}, "reasoning is not what raw gives"),
        (4, {"status": "ok"}, "status is ok, and raw gives truncated"),
        (7, {"status": "error", "response": "", "error": "lost"}, "status is error, and raw gives ok"),
        (7, {"status": "timeout", "response": ""}, "status is timeout, and raw gives ok"),
        (7, {"status": "refused", "response": "", "finish_reason": "HTTP 400"}, "status is refused, and raw gives ok"),
        (6, {"status": "ok", "response": "Final answer: 10"}, "raw is empty"),
        (1, {"raw": ""}, "raw is empty"),
        (1, {"raw": None}, "raw is empty"),
        (1, {"raw": "{}"}, "status is ok, and raw gives error"),
        (1, {"imported": 1}, "marked as imported"),
        (1, {"imported": 1, "raw": None, "request": None, "sitting": None}, "imported"),
        (9, {"imported": 0}, "sitting None is not one of its subject's"),
        (1, {"request": swap("twice 1?", "twice 1? It is 2.")}, "request is not the sealed prompt"),
        (2, {"request": swap("twice 2?", "twice 9?")}, "try 2: request is not the sealed prompt"),
        (1, {"request": None}, "request: not a JSON object"),
        (1, {"request": swap("Be brief.", "Say 2.")}, "another system prompt or other examples"),
        (1, {"request": swap('"temperature": 0.5', '"temperature": 0')}, "request has temperature 0, and its sitting"),
        (1, {"request": swap('"model": "m"', '"model": "big"')}, "request has model 'big'"),
        (1, {"request": swap('"top_k": 5', '"top_k": 1')}, "request has top_k 1"),
        (3, {"request": swap('"top_k": 5', '"top_k": 5, "seed": 1')}, "request differs in seed"),
        (1, {"request": swap('"top_k": 5', '"top_k": 5, "tools": [1]')}, "records no tools"),
        (1, {"sitting": 2}, "sitting 2 is not one"),
        (1, {"verdict": "correct"}, "verdict is not a field of this file"),
    ],
)
def test_an_edited_try_is_named(bundle, line, fields, expected):
    change(bundle / "replies.jsonl", line, **fields)
    assert expected in told(bundle)


@pytest.mark.parametrize(
    ("file", "like", "fields", "expected"),
    [
        ("verdicts.jsonl", 1, {}, "m, q1, attempt 1 has two verdicts"),
        ("verdicts.jsonl", 1, {"item": "q99"}, "m, q99, attempt 1 is not in the study"),
        ("replies.jsonl", 2, {}, "it repeats line 2"),
        ("replies.jsonl", 9, {"response": "4"}, "a second one for its place"),
        ("replies.jsonl", 9, {"item": "q99"}, "the item q99 is not in items.jsonl"),
        ("replies.jsonl", 9, {"subject": "ghost"}, "the subject ghost is not in subjects.jsonl"),
        ("replies.jsonl", 9, {"attempt": 0}, "pasted, q1, attempt 0 is not in the plan"),
        ("replies.jsonl", 9, {"attempt": 10**12}, "attempt cannot be"),
        ("errata.jsonl", 1, {}, "it repeats line 1"),
        ("errata.jsonl", 1, {"item": "q99"}, "the item q99 is not in items.jsonl"),
        ("sittings.jsonl", 1, {"subject": "ghost"}, "the subject ghost is not in subjects.jsonl"),
        ("sittings.jsonl", 1, {"started": "2030-01-01T00:00:00+00:00"}, "ran to its end, and has no tries"),
        ("codes.jsonl", 1, {}, "it repeats line 1"),
        ("codes.jsonl", 1, {"item": "q99"}, "the item q99 is not in items.jsonl"),
        ("codes.jsonl", 1, {"round": 9}, "round 9 is not in codebooks.jsonl"),
        ("codes.jsonl", 1, {"attempt": 2}, "it codes a reply that is not in replies.jsonl"),
    ],
)
def test_an_added_row_is_named(bundle, file, like, fields, expected):
    add(bundle / file, like, **fields)
    assert [line for line in told(bundle).splitlines() if line.startswith(file) and expected in line]


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("study.json", '"top_p": 0.9', '"top_p": 0.8', "subject m: top_p is 0.8, and subjects.jsonl has 0.9"),
        ("subjects.jsonl", '"top_p": 0.9', '"top_p": 0.8', "top_p was asked as 0.9, and subjects.jsonl has 0.8"),
        ("sittings.jsonl", '"sent": 0.9', '"sent": 0.8', "request has top_p 0.9, and its sitting has 0.8"),
        ("replies.jsonl", '"response": "2"', '"response": "3", "response": "2"', "'response' appears twice"),
        ("study.json", f'"rasero": "{rasero.__version__}"', '"rasero": "0.1.0"', "was sealed by the later"),
        ("retractions.jsonl", '"last_code": 0', '"last_code": 3', "last_code is 3, which is not in codes.jsonl"),
        ("codes.jsonl", '+00:00", "legacy"', '-05:00", "legacy"', "saved is not in UTC"),
        (".gitattributes", "-text", "filter=x", ".gitattributes is not what"),
    ],
)
def test_files_that_disagree_are_named(bundle, file, old, new, expected):
    edit(bundle / file, old, new)
    assert expected in told(bundle)


def test_a_removed_try_leaves_a_gap(bundle):
    write_lines(bundle / "replies.jsonl", [row for row in json_lines(bundle / "replies.jsonl") if row["id"] != 2])
    assert "id is 3, where 2 comes next" in told(bundle)


def test_added_files_are_named_and_litter_is_not(bundle):
    for name in (".DS_Store", "Thumbs.db", "desktop.ini", "._report.html", "~$results.csv"):
        (bundle / name).write_text("litter")
    (bundle / "__MACOSX").mkdir()
    assert (rasero.verify(bundle).differences, told(bundle)) == ([], "")
    (bundle / "more").mkdir()
    for name in ("better-results.csv", ".hidden", "providers.toml"):
        (bundle / name).write_text("")
    assert [line.split()[0] for line in told(bundle).splitlines()] == [
        *(".hidden", "better-results.csv", "more", "providers.toml")
    ]


def test_a_bundle_of_an_earlier_release_is_checked_too(old_bundle):
    line = next(row["id"] for row in json_lines(old_bundle / "replies.jsonl") if row["raw"] and row["status"] == "ok")
    change(old_bundle / "replies.jsonl", line, output_tokens=999)
    edit(old_bundle / "results.csv", ",correct,", ",incorrect,")
    edit(old_bundle / "rebuild.py", "sys.exit(", "print(")
    for expected in ("output_tokens is 999, and raw gives", "results.csv is not what", "rebuild.py is not what"):
        assert expected in told(old_bundle)


def test_an_erratum_over_a_computed_key_is_called_out(tmp_path):
    folder = study(tmp_path / "study", "urban", urban={"only": ["Q2"]})
    rasero.erratum(folder, "urban/Q2", truth="201", reason="Synthetic.")
    differences, _, notes = rasero.verify(rasero.publish(folder, tmp_path / "bundle").path)
    assert differences == []
    assert "the truth of urban/Q2 is 200, and replies were judged by 201. Its reason: Synthetic." in "\n".join(notes)


def fields_in(value, path=()):
    """Each value that is no table, with its path. A list is entered at its first element."""
    if isinstance(value, dict) and value:
        for name, part in value.items():
            yield from fields_in(part, (*path, name))
    elif isinstance(value, list) and value:
        yield from fields_in(value[0], (*path, 0))
    else:
        yield path, value


def with_another(value, path):
    """A near miss of the same type."""
    if path:
        copy = value.copy()
        copy[path[0]] = with_another(value[path[0]], path[1:])
        return copy
    match value:
        case bool():
            return not value
        case int() | float():
            return value * 2 + 1
        case str() if re.match(r"20\d\d-", value):
            return f"21{value[2:]}"
        case str():
            return value + "1"
    return {"x": 1} if value == {} else ["x"] if value == [] else "x"


def documented_as_unpinned(file):
    row = re.search(rf"^\| `{re.escape(file)}` \|(.*)", (ROOT / "docs/publishing.md").read_text("utf-8"), re.MULTILINE)
    return re.findall("`([^`]+)`", row[1]) if row else []


RECORDS = [file for file in FILES.values() if file != "tool-results.jsonl"]  # which is in test_turn_edits.py


@pytest.mark.parametrize("file", ["study.json", *RECORDS, "verdicts.jsonl", "masked.jsonl"])
def test_each_field_is_pinned_or_documented_as_not(bundle, file):
    path = bundle / file
    first, *rest = [json.loads(path.read_bytes())] if file == "study.json" else json_lines(path)
    unpinned = set()
    for field, _ in fields_in(first):
        write_lines(path, [with_another(first, field), *rest])
        try:
            if not told(bundle):
                unpinned.add(".".join(step for step in field if step != 0))
        except rasero.BadInput:  # a later format, or a protocol that is not installed
            assert field[-1] in ("bundle_format", "protocol")
    listed = documented_as_unpinned(file)
    undocumented = [field for field in unpinned if not any(f"{field}.".startswith(f"{name}.") for name in listed)]
    assert not undocumented, undocumented


def test_each_figure_is_pinned(bundle):
    figures = json.loads((bundle / "figures.json").read_bytes())
    paths = [path for path, _ in fields_in(figures)]
    for path in paths:
        figures = with_another(figures, path)
    write_lines(bundle / "figures.json", [figures])
    named = told(bundle)
    assert [path for path in paths if f"figures.json: {'.'.join(map(str, path))}" not in named] == []


def test_each_other_file_is_pinned(bundle):
    others = [path for path in bundle.iterdir() if path.suffix not in (".json", ".jsonl") and path.name != "SHA256SUMS"]
    for path in others:
        path.write_bytes(path.read_bytes() + b"1")
    named = told(bundle)
    assert [path.name for path in others if f"{path.name} is not what" not in named] == ["constraints.txt"]
