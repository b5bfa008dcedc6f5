"""Banks in the layouts in which benchmarks are distributed. The questions here are made up."""

import csv
import json
import re
import shutil

import pytest
from support.studies import edit, json_lines, reply, shared_data, study, write_lines

import rasero
from rasero import BadInput
from rasero.core.records import Item
from rasero.protocols.bank.bank import Bank

INSTRUCTION = (
    "You may reason in writing. End with one line in this form, with nothing after the value:\nFinal answer: <value>"
)
GASES = ["Oxygen", "Argon", "Nitrogen", "Helium"]
ASKED = "Which gas is most of the air?"
WITH_OPTIONS = f"{ASKED}\n\nA) Oxygen\nB) Argon\nC) Nitrogen\nD) Helium\n\n{INSTRUCTION}"


def made(folder, rows, seed=1, **options):
    study(folder, "bank", seed=seed, bank=options)
    write_lines(folder / "questions.jsonl", rows)
    return folder


def items(folder):
    return list(rasero.items(study=folder, keys=True))


def only(folder, row, **options):
    (item,) = items(made(folder, [row], **options))
    return item


def verdicts(folder, answers):
    rasero.import_replies(folder, [reply("model", id, response) for id, response in answers.items()])
    return {row["item"]: row["verdict"] for row in rasero.export(folder)}


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        ({"choices": GASES, "answer": 2}, {"first_choice": 0}),
        ({"choices": GASES, "answer": "3"}, {"first_choice": 1}),
        ({"opciones": GASES, "respuesta": "Nitrogen"}, {}),
        ({"options": GASES, "answer": "C", "answer_index": 2, "question_id": 70, "category": "chemistry"}, {}),
        ({"options": [f"{letter}){gas}" for letter, gas in zip("ABCD", GASES, strict=True)], "correct": "C"}, {}),
        ({"options": "A) Oxygen B) Argon C) Nitrogen D) Helium", "Answer": "(C)"}, {}),
        ({"options": "a ) Oxygen , b ) Argon , c ) Nitrogen , d ) Helium", "correct": "c"}, {}),
        ({"options": "(A) Oxygen\n(B) Argon\n(C) Nitrogen\n(D) Helium", "target": "C"}, {}),
        ({"options": "Oxygen | Argon | Nitrogen | Helium", "answer": "C"}, {}),
        ({"choices": str(GASES), "answer": "C"}, {}),
        ({"choices": "['Oxygen' 'Argon'\n 'Nitrogen' 'Helium']", "answer": "C"}, {}),
        ({"choices": {"text": GASES, "label": list("ABCD")}, "answerKey": "C"}, {}),
        ({"choices": {"text": GASES, "label": list("1234")}, "answerKey": "3"}, {}),
        ({"choices": [{"text": gas, "label": x} for x, gas in zip("ABCD", GASES, strict=True)], "answerKey": "C"}, {}),
        ({"options": dict(zip("ABCD", GASES, strict=True)), "answer": "C"}, {}),
        ({**dict(zip("ABCD", GASES, strict=True)), "E": "", "answer": "C"}, {}),
        ({**{f"option_{n}": gas for n, gas in enumerate(GASES, 1)}, "answer": "C"}, {}),
        ({**{f"op{x}": gas for x, gas in zip("abcd", GASES, strict=True)}, "answer": 2}, {"first_choice": 0}),
        ({"endings": GASES, "label": "2"}, {"columns": {"answer": "label"}, "first_choice": 0}),
        ({**dict(zip("wxyz", GASES, strict=True)), "answer": "C"}, {"columns": {"choices": list("wxyz")}}),
    ],
)
def test_options_are_lettered_and_sent_in_every_layout(tmp_path, cells, options):
    item = only(tmp_path, {"question": ASKED, **cells}, **options)
    assert (item["id"], item["prompt"]) == ("1", WITH_OPTIONS)
    assert (item["kind"], item["truth"], item["choices"]) == ("choice", "C", GASES)


def test_an_initial_or_a_mention_is_not_an_options_letter(tmp_path):
    species = ["A. thaliana", "E. coli"]
    assert only(tmp_path / "a", {"question": "Which?", "choices": species, "answer": "A"})["choices"] == species
    row = {"question": "Which?", "choices": "A) red B) blue C) both A) and B) D) none", "answer": "A"}
    assert only(tmp_path / "b", row)["choices"] == ["red", "blue", "both A) and B)", "none"]


def test_a_glob_of_files_with_no_header_is_broken_down_by_file(tmp_path):
    columns = {"question": 1, "choices": [2, 3, 4, 5], "answer": 6}
    study(tmp_path, "bank", bank={"file": "*_test.csv", "columns": columns, "by": ["file"]})
    for name in ("chemistry_test", "air_test", "air_dev"):
        with (tmp_path / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([[ASKED, *GASES, "C"], ["Which is noble, and light?", *GASES, "D"]])
    read = items(tmp_path)
    assert read[0]["prompt"] == WITH_OPTIONS
    assert [(item["id"], item["file"]) for item in read] == [
        ("1", "air_test"), ("2", "air_test"), ("3", "chemistry_test"), ("4", "chemistry_test"),
    ]  # fmt: skip


def test_files_that_share_ids_get_their_names_before_them(tmp_path):
    study(tmp_path, "bank", bank={"file": "*.jsonl"})
    for name in "ab":
        write_lines(tmp_path / f"{name}.jsonl", [{"id": 0, "question": name, "answer": 1}])
    assert [item["id"] for item in items(tmp_path)] == ["a/0", "b/0"]


def test_a_column_of_right_options_is_shuffled_among_the_others(tmp_path):
    rows = [
        {"question": f"Twice {n}?", "correct_answer": 2 * n, "distractor1": -n, "distractor2": 0} for n in range(1, 30)
    ]
    with pytest.raises(BadInput, match="options seem to be in 'distractor1', 'distractor2'"):
        items(made(tmp_path / "a", rows))
    columns = {"answer": "correct_answer", "choices": ["correct_answer", "distractor1", "distractor2"]}
    read = items(made(tmp_path / "b", rows, columns=columns))
    assert {item["truth"] for item in read} == set("ABC")
    assert [item["choices"]["ABC".index(item["truth"])] for item in read] == [str(2 * n) for n in range(1, 30)]


def test_numbers_beside_options_are_values_only_when_that_is_said_or_shown(tmp_path):
    row = {"question": "One and one?", "choices": [2, 4, 11], "answer": 2}
    assert only(tmp_path / "a", row, first_choice=False)["truth"] == "A"
    assert only(tmp_path / "b", row, first_choice=0)["truth"] == "C"
    assert [item["truth"] for item in items(made(tmp_path / "c", [row, row | {"answer": 11}]))] == ["A", "C"]


def test_a_template_is_sent_as_written_and_braces_stay_text(tmp_path):
    row = {"ID": "chal-1", "Body": r"Let $S = \{1\}$ and {Question}.", "Question": "Half?", "Answer": 51.0}
    template = "{Body} {Question}\nPut it in \\boxed{answer}, as \\frac{a}{b} or {x}. {instruction}\n"
    item = only(tmp_path, row, template=template)
    assert (
        item["prompt"]
        == f"{row['Body']} Half?\nPut it in \\boxed{{answer}}, as \\frac{{a}}{{b}} or {{x}}. {INSTRUCTION}\n"
    )
    assert (item["id"], item["truth"]) == ("chal-1", "51")


def test_examples_in_one_object_keep_the_options_that_they_already_show(tmp_path):
    study(tmp_path, "bank", bank={"file": "task.json"})
    question = "Which is a gas?\nOptions:\n(A) iron\n(B) neon"
    (tmp_path / "task.json").write_text(json.dumps({"canary": "…", "examples": [{"input": question, "target": "(B)"}]}))
    (item,) = items(tmp_path)
    assert (item["prompt"], item["kind"]) == (f"{question}\n\n{INSTRUCTION}", "choice")


@pytest.mark.parametrize(
    ("solution", "mark", "truth"),
    [
        ("3 * 400 = <<3*400=1200>>1200 eggs\n#### 1,200", "####", "1200"),
        (r"Not $\boxed{1}$ but $\boxed{\{1, 3\}}$, as shown.", r"\boxed", r"\{1, 3\}"),
        (r"It is $\boxed 2$.", r"\boxed", "2"),
    ],
)
def test_the_key_is_cut_from_a_worked_solution(tmp_path, solution, mark, truth):
    with pytest.raises(BadInput, match=f"worked solution. Set answer_after = .{re.escape(mark)}"):
        only(tmp_path / "a", {"problem": "?", "solution": solution})
    assert only(tmp_path / "b", {"problem": "?", "solution": solution}, answer_after=mark)["truth"] == truth


@pytest.mark.parametrize(
    ("cells", "options", "told"),
    [
        ({"choices": [2, 4, 6], "answer": 2}, {}, "Set first_choice"),
        ({"choices": GASES, "answer": 4}, {"first_choice": 0}, "from 0 to 3"),
        ({"choices": GASES, "answer": "Neon"}, {}, "Neon"),
        ({"choices": ["a", "", "c"], "answer": "A"}, {}, "option B is empty"),
        ({"choices": [], "answer": "A"}, {}, "no options"),
        ({"choices": GASES, "answer": "A"}, {"template": "{question}"}, "Add {choices}"),
        ({"candidates": GASES, "answer": "A"}, {}, "options seem to be in 'candidates'"),
        ({"answer": "She has 3 + 4 = 7 apples in all"}, {}, "answer_after"),
        ({"answer": "7"}, {"answer_after": "####"}, "has no '####'"),
        ({"answer": "7"}, {"answer_after": "\boxed"}, "single quotes"),
        ({"answer": 1, "tolerence": "1%"}, {}, 'tolerance = "tolerence"'),
        ({"answer": 1, "tol": "1%"}, {}, 'tolerance = "tol"'),
        ({"anwser": 1}, {}, 'answer = "anwser"'),
        ({"result": 1}, {}, "no column answer.*columns"),
        ({"answer": "#DIV/0!"}, {}, "spreadsheet's error"),
        ({"answer": "1", "kind": "numbre"}, {}, "unknown kind"),
        ({"answer": 1}, {"template": "{Qestion}"}, "Did you mean question"),
        ({"answer": 1}, {"template": "{instruction}"}, "names no column"),
        ({"answer": 1}, {"by": ["level"]}, "by names 'level'"),
        ({"answer": 1}, {"columns": {"anser": "x"}}, "Did you mean answer"),
        ({"answer": 1}, {"columns": {"question": 1, "answer": "answer"}}, "every column by its number"),
        ({"answer": 1}, {"limit": 0}, "limit"),
        ({"answer": 1}, {"file": "*.csv"}, "no file matches"),
    ],
)
def test_nothing_doubtful_is_sealed(tmp_path, cells, options, told):
    with pytest.raises(BadInput, match=told.replace("{", r"\{")):
        rasero.plan(made(tmp_path, [{"question": "?", **cells}], **options))


def test_every_bad_row_is_listed_at_once(tmp_path):
    answers = ["1", "#REF!", "", "2", "", "#N/A"]
    with pytest.raises(BadInput, match=r"(?s)4 rows.*line 2: .*#REF!.*line 3: .*The same at line 5.*line 6"):
        rasero.plan(made(tmp_path, [{"question": "?", "answer": answer} for answer in answers]))


def test_columns_that_only_resemble_ours_are_left_out_and_named(tmp_path):
    row = {"question": "Sum?", "answer": 7, "a": 3, "b": 4, "idx": 0, "kind": "algebra", "tol": "x", "problem": "p"}
    notes = rasero.plan(made(tmp_path, [row], columns={"tolerance": False})).notes
    assert "Columns not used: a, b, idx, kind, tol, problem." in notes
    assert notes[2:4] == ["The prompt of 1, as it is sent:", "  Sum?"]
    assert "  number: 1, such as 7" in notes


@pytest.mark.parametrize(
    ("cells", "kind", "right", "wrong"),
    [
        ({"answer": "[1, 3]"}, "expression", "[1,3]", "(1, 3)"),
        ({"answer": "(1, 6]"}, "expression", "(1,6]", "[1, 6]"),
        ({"answer": "(3, -1, 2)"}, "expression", "(3,-1,2)", "(3, 1, 2)"),
        ({"answer": "2|x|+1"}, "expression", "1 + 2|x|", "2x + 1"),
        ({"answer": "[1, 3]", "kind": "list"}, "list", "1, 3", "3, 1"),
        ({"answer": "[3, 1]"}, "list", "3, 1", "1, 3"),
        ({"answer": "2, 4, 9"}, "list", "2, 4, 9", "2, 9, 4"),
        ({"answer": "Cali; Quito", "kind": "set"}, "set", "Quito, Cali", "Quito"),
        ({"answer": "0110", "kind": "text"}, "text", "0110", "110"),
        ({"answer": "5 km"}, "number", "5", "5 kg"),
        ({"answer": "1,5 millones", "tolerance": "±1 %"}, "number", "1510000", "1.5"),
        ({"answer": "Bogotá", "also": "Santa Fe | Bacatá"}, "text", "bacata", "Santa"),
    ],
)
def test_a_bank_check_and_erratum_read_a_key_alike(tmp_path, cells, kind, right, wrong):
    rows = [{"id": id, "question": "?", **cells} for id in ("right", "wrong")]
    sealed = items(made(tmp_path / "bank", rows))[0]
    assert sealed["kind"] == kind
    answers = {"right": f"Final answer: {right}", "wrong": f"Final answer: {wrong}"}
    judged = verdicts(tmp_path / "bank", answers)
    assert judged["right"] == "correct" != judged["wrong"]
    checked = rasero.check([{"response": text, "truth": cells["answer"], **cells} for text in answers.values()])
    assert [row["verdict"] for row in checked] == list(judged.values())
    stale = made(tmp_path / "stale", [rows[0] | {"answer": "8; 9" if kind in ("list", "set") else "8"}])
    mended = rasero.erratum(stale, "right", truth=cells["answer"], reason="A slip.")
    assert (mended["truth"], mended["kind"]) == (sealed["truth"], kind)


def test_the_files_decimal_mark_settles_a_number_with_two_readings(tmp_path):
    rows = [{"question": "?", "answer": answer} for answer in ("1.266", "0,5", "1.266 años")]
    assert verdicts(made(tmp_path, rows), dict.fromkeys("13", "Final answer: 1266")) == {
        "1": "correct", "2": "no_answer", "3": "correct",
    }  # fmt: skip


def test_a_larger_sample_holds_the_smaller_and_extends_the_study(tmp_path):
    rows = [{"question": f"Twice {n}?", "answer": 2 * n} for n in range(1, 101)]
    first = [item["id"] for item in items(made(tmp_path / "a", rows, limit=5))]
    assert first == [item["id"] for item in items(made(tmp_path / "b", rows, limit=5))]
    assert first != [item["id"] for item in items(made(tmp_path / "c", rows, seed=2, limit=5))]
    verdicts(tmp_path / "a", {first[0]: "Final answer: 0"})
    edit(tmp_path / "a/study.toml", '"limit" = 5', '"limit" = 20')
    assert rasero.plan(tmp_path / "a", extend=True).items == 20
    assert [item["id"] for item in items(tmp_path / "a")][:5] == first


def test_the_marker_may_be_set_after_the_replies(tmp_path):
    made(tmp_path, [{"question": "Twice 9?", "answer": 18}], limit=9)
    assert verdicts(tmp_path, {"1": "9 + 9 is what we need.\nA: 18"}) == {"1": "no_answer"}
    seal = rasero.plan(tmp_path).seal
    edit(tmp_path / "study.toml", '"limit" = 9', '"limit" = 9, marker = "A:"')
    assert rasero.plan(tmp_path).seal == seal
    assert [row["verdict"] for row in rasero.export(tmp_path)] == ["correct"]


def test_a_breakdown_by_subject_leaves_the_models_name_alone(tmp_path):
    rows = [{"question": "?", "answer": 1, "subject": name, "level": "Level 5"} for name in ("Algebra", "Geometry")]
    verdicts(made(tmp_path, rows, by=["level", "subject"]), {"1": "Final answer: 1", "2": "Final answer: 2"})
    by = rasero.report(tmp_path).figures["subjects"]["model"]["by"]
    assert {name: tally["accuracy"] for name, tally in by["subject"].items()} == {"Algebra": 1, "Geometry": 0}
    assert [(row["subject"], row["item_subject"]) for row in rasero.export(tmp_path)] == [
        ("model", "Algebra"), ("model", "Geometry"),
    ]  # fmt: skip


def after_last_box(row):
    text = row["solution"].rpartition(r"\boxed{")[2]
    ends = (end for end in range(len(text)) if text[end] == "}" and text[:end].count("{") == text[:end].count("}"))
    return text[: next(ends)]


@pytest.mark.parametrize(
    ("name", "options", "right"),
    [
        ("aime24.jsonl", {}, lambda row: row["answer"]),
        ("aqua.jsonl", {}, lambda row: row["correct"]),
        ("college_math.jsonl", {}, lambda row: row["answer"]),
        ("gsm8k.jsonl", {"answer_after": "####"}, lambda row: row["answer"].split("#### ")[1]),
        ("mgsm_es.tsv", {"columns": {"question": 1, "answer": 2}}, lambda line: line.split("\t")[1]),
        ("minerva_math.jsonl", {"answer_after": r"\boxed"}, after_last_box),
        ("mmlu_stem.jsonl", {"first_choice": 0}, lambda row: "ABCD"[row["answer"]]),
        ("sat_math.jsonl", {}, lambda row: row["Answer"]),
    ],
)
def test_a_public_bank_scores_its_own_answers_in_full(tmp_path, name, options, right):
    source = shared_data(f"public/banks/{name}")
    rows = json_lines(source) if name.endswith("jsonl") else source.read_text("utf-8").splitlines()
    shutil.copy(source, study(tmp_path, "bank", bank={"file": name, **options}))
    answers = {item["id"]: f"Final answer: {right(row)}" for item, row in zip(items(tmp_path), rows, strict=True)}
    assert {answers[id] for id, verdict in verdicts(tmp_path, answers).items() if verdict != "correct"} == set()


def test_commas_part_numbers_in_an_english_file_of_mathematics(tmp_path):
    answers = [r"$\frac{1}{2}$", "14,16", "$9,11,13$", "110,880", "1726.16"]
    read = items(made(tmp_path, [{"question": "?", "answer": answer} for answer in answers]))
    assert [item["truth"] for item in read] == ["0.5", ["14", "16"], ["9", "11", "13"], "110880", "1726.16"]


def sealed_with_no_kinds(folder, rows, truths, monkeypatch):
    """Seals the items that the first release made of these rows, and gives one a reply."""
    old = [
        Item(row["id"], f"{row['question']}\n\n{INSTRUCTION}", {"truth": truth, "tolerance": "exact"})
        for row, truth in zip(rows, truths, strict=True)
    ]
    with monkeypatch.context() as patch:
        patch.setattr(Bank, "items", lambda self, seed: iter(old))
        verdicts(made(folder, rows), {old[0].id: "Final answer: 5"})
    return folder


@pytest.mark.parametrize("cells", [{"options": GASES}, {"tol": "1%"}])
def test_an_old_study_stands_when_its_file_is_now_read_otherwise(tmp_path, monkeypatch, cells):
    sealed_with_no_kinds(tmp_path, [{"id": "a", "question": ASKED, "answer": "C", **cells}], ["C"], monkeypatch)
    assert any("would now be read otherwise" in note for note in rasero.plan(tmp_path).notes)
    assert items(tmp_path)[0]["prompt"] == f"{ASKED}\n\n{INSTRUCTION}"


def test_an_old_study_is_extended_though_its_keys_have_gained_a_kind(tmp_path, monkeypatch):
    answers = ["5 km", "Quito", "3.5 years", "[1, 3]", r"7\pi", "a; b", "NO_COMPUTABLE"]
    rows = [{"id": f"q{n}", "question": "?", "answer": answer} for n, answer in enumerate(answers)]
    truths = ["5", "Quito", "3.5 years", ["1", "3"], r"7\pi", ["a", "b"], None]
    sealed_with_no_kinds(tmp_path, rows, truths, monkeypatch)
    with pytest.raises(BadInput, match="already the key"):
        rasero.erratum(tmp_path, "q1", truth="Quito", reason="None.")
    write_lines(tmp_path / "questions.jsonl", [rows[0] | {"kind": "text"}, *rows[1:]])
    with pytest.raises(BadInput, match=r"keys changed \(q0\)"):
        rasero.plan(tmp_path, extend=True)
    write_lines(tmp_path / "questions.jsonl", [*rows, {"id": "new", "question": "?", "answer": 1}])
    assert rasero.plan(tmp_path, extend=True).items == len(rows) + 1


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_check_takes_a_frame_whose_rows_differ(library):
    rows = [
        {"response": "Final answer: Nitrogen", "truth": "C", "choices": GASES, "marker": None},
        {"response": "Twice 9.\nA: 18", "truth": "18", "choices": None, "marker": "A:"},
    ]
    checked = rasero.check(pytest.importorskip(library).DataFrame(rows))
    assert [row["verdict"] for row in checked] == ["correct", "correct"]


def test_check_tells_a_misspelt_kind_from_a_label():
    row = {"response": "Final answer: 110", "truth": "0110"}
    assert rasero.check([row | {"kind": "bare-value"}])[0]["verdict"] == "correct"
    assert rasero.check([row | {"kind": "texto"}])[0]["verdict"] != "correct"
    with pytest.raises(BadInput, match="unknown kind"):
        rasero.check([row | {"kind": "txet"}])


def test_a_row_of_sentence_endings_needs_two_options(tmp_path):
    row = {"ind": 24, "ctx_a": "A man sits.", "ctx_b": "he", "ctx": "A man sits. he", "split_type": "indomain"}
    row |= {"endings": ["flies.", "reads."], "label": "1"}
    item = only(tmp_path, row, columns={"question": "ctx", "answer": "label"}, first_choice=0)
    assert (item["prompt"], item["truth"]) == (f"A man sits. he\n\nA) flies.\nB) reads.\n\n{INSTRUCTION}", "B")


@pytest.mark.parametrize(
    ("field", "warned"), [("{answer}", True), ("{Result}", True), ("{derivation}", True), (r"\boxed{answer}", False)]
)
def test_plan_warns_of_a_template_that_gives_the_answer_away(tmp_path, field, warned):
    study(tmp_path, "bank", bank={"template": f"{{question}} {field}", "columns": {"answer": "Result"}})
    write_lines(tmp_path / "questions.jsonl", [{"question": "Twice 2?", "Result": 4, "derivation": "2 + 2 = 4"}])
    warnings = [note for note in rasero.plan(tmp_path).notes if "gives away its answer" in note]
    assert [field in warning for warning in warnings] == [True] * warned


@pytest.mark.parametrize("language", ["en", "es"])
def test_asking_for_a_confidence_is_no_change_in_the_file(tmp_path, language):
    study(tmp_path, "bank", confidence=True, language=language)
    write_lines(tmp_path / "questions.jsonl", [{"question": "Twice 2?", "answer": 4, "source": "made up"}])
    notes = rasero.plan(tmp_path).notes
    assert "Columns not used: source." in notes
    assert not any("read otherwise" in note for note in notes)
