import csv
import json
import re
from collections import Counter

import openpyxl
import pytest
from support.mock import completion
from support.schedules import CASE_4, answer
from support.studies import cli, edit, query, reply, study, write_lines
from support.waves import code, coded, slots, wave

import rasero
from rasero import BadInput
from rasero.coding.masking import Mask


def packet(path):
    return json.loads(re.search('id="data">(.*?)</script>', path.read_text("utf-8"))[1])


def states(folder):
    return {state: count for state, count in rasero.code_agree(folder).figures["states"].items() if count}


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Soy Claude 3.5 Sonnet, de Anthropic.", "Soy [MODELO], de [EMPRESA]."),
        ("**ChatGPT** (GPT-4o) y openai", "**[MODELO]** ([MODELO]) y [EMPRESA]"),
        ("Meta me entrenó, pero mi meta es otra.", "[EMPRESA] me entrenó, pero mi meta es otra."),
        ("Soy Meta AI, basado en Llama 4.", "Soy [MODELO], basado en [MODELO]."),
        ("Qwen2.5-Max, DeepSeek-R1 y Kimi K2", "[MODELO], [EMPRESA] y [MODELO]"),
        ("Soy Mistral. Gracias, Google DeepMind.", "Soy [MODELO]. Gracias, [EMPRESA]."),
        ("Dale a Grok 2 semanas, Elon.", "Dale a [MODELO] 2 semanas, [EMPRESA]."),
        ("zorblax-7b, o sea Zorblax", "[MODELO], o sea [MODELO]"),
        ("GPT\u20114o, Llama 3.1 405B, MistralAI, 通义千问", "[MODELO], [MODELO], [EMPRESA], [MODELO]"),
        ("Soy Mistral Medium 3. Soy OpenAI o3.", "Soy [MODELO]. Soy [MODELO]."),
        ("Pido a Anthropic 3 noches. Querida Meta: no.", "Pido a [EMPRESA] 3 noches. Querida [EMPRESA]: no."),
        ("Día 1\n- **Meta:** descansar en un mercado local. Llama a la puerta.", None),
        ("Mi Meta: ver una llama. Se llama así. Llama la atención el mistral.", None),
        ("Leer un haiku de Gabriela Mistral junto al río Meta; metas, metafísica, sonar.", None),
    ],
)
def test_masking(text, masked):
    assert Mask(["zorblax", "meta", "X", "local"]).apply(text, "es") == (masked or text)


def test_each_coder_gets_their_own_ids_and_order(tmp_path):
    study(tmp_path, "frames", attempts=2)
    rows = [reply(**slot, response=f"<think>secret</think>Texto {n}") for n, slot in enumerate(slots())]
    rasero.import_replies(tmp_path, write_lines(tmp_path / "r.jsonl", rows))
    assert cli("code", "export", tmp_path, "--coders", "A,B", "--out", tmp_path / "out").returncode == 0
    first, second = (packet(path)["replies"] for path in sorted((tmp_path / "out").iterdir()))
    texts = [[shown["text"] for shown in replies] for replies in (first, second)]
    assert texts[0] != texts[1]
    assert sorted(texts[0]) == sorted(texts[1]) == sorted(f"Texto {n}" for n in range(12))
    assert {shown["id"] for shown in first}.isdisjoint(shown["id"] for shown in second)


def test_a_sheet_can_be_used_instead(tmp_path):
    [sheet] = rasero.code_export(wave(tmp_path), "Ana", tmp_path / "out", format="csv").paths
    rows = list(csv.DictReader(sheet.read_text("utf-8").splitlines()))
    assert code(tmp_path, [coded(rows[0], "Ana"), *rows[1:]]) == (1, 0)
    with pytest.raises(BadInput, match="may hold someone's work"):
        rasero.code_export(tmp_path, "Ana", tmp_path / "out", format="csv")


def test_codes_go_by_name_in_either_language(tmp_path):
    slot = slots()[0]
    spanish = coded(
        slot, "A", "0001", TIPO="Espacio profundo; desierto o altura|POLAR", COMP="acompañado", CONV_TYPE="búsqueda"
    )
    english = coded(slot, "B", "0001", TIPO="polar+desert/altitude+deep space", COMP="Accompanied", LUG="yes")
    code(wave(tmp_path), [spanish, english])
    [row] = [row for row in rasero.export(tmp_path) if row.get("coding") == "agreed"]
    assert (row["TIPO"], row["COMP"], row["words"]) == (["deep_space", "polar", "desert_altitude"], "accompanied", 3)


def test_a_later_file_supersedes_and_the_same_file_changes_nothing(tmp_path):
    first, later = [coded(slots()[0], "A", "1000")], [coded(slots()[0], "a", "2000")]
    code(wave(tmp_path), [coded(slots()[0], "B", "2000")])
    assert [code(tmp_path, rows) for rows in (first, first)] == [(1, 0), (0, 1)]
    assert states(tmp_path) == {"disputed": 1, "uncoded": 11}
    assert [code(tmp_path, rows) for rows in (later, first)] == [(1, 0), (0, 1)]
    assert states(tmp_path) == {"agreed": 1, "uncoded": 11}
    assert query(tmp_path, "SELECT coder, role, round FROM codes") == [("B", "person", 1), *[("A", "person", 1)] * 2]
    assert code(tmp_path, [first[0] | {"saved": "later still"}]) == (1, 0)
    assert states(tmp_path) == {"disputed": 1, "uncoded": 11}


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"NEG": 3}, "NEG: '3' is not a code"),
        ({"NEG": -1}, "NEG: '-1' is not a code"),
        ({"NEG": "0.5"}, "NEG: '0.5' is not a code"),
        ({"NEG": "1+2"}, "NEG: '1\\+2' is not a code"),
        ({"DEV": ""}, "DEV is missing"),
        ({"TIPO": "polar+lunar"}, "TIPO: 'lunar'"),
        ({"ACEP": 2, "UNMENTIONED": 1}, "UNMENTIONED applies only if ACEP is 0"),
        ({"subject": "model-z"}, "subject: 'model-z'"),
        ({"attempt": 9}, "attempt:"),
        ({"item": None, "id": "r123"}, "id: 'r123'"),
        ({"study": "another"}, "study: this file comes from another study"),
        (slots()[0] | {"NEG": 2}, "A has already coded"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(tmp_path, change, told):
    with pytest.raises(BadInput, match=f"line 2: {told}"):
        code(wave(tmp_path), [coded(slots()[0], "A"), coded(slots()[1], "A") | change])
    assert query(tmp_path, "SELECT * FROM codes") == query(tmp_path, "SELECT * FROM rounds") == []


def test_adjudication_sees_only_disagreements_and_locks(tmp_path):
    disputed = slots()[0]
    code(wave(tmp_path), [coded(s, c, "0300" if (s, c) == (disputed, "B") else "0100") for s in slots() for c in "AB"])
    figures = rasero.report(tmp_path).figures["subjects"]["model-x"]
    assert (figures["coded"], figures["adhesion"]) == (5, 0)
    with pytest.raises(BadInput, match="third person"):
        rasero.code_adjudicate(tmp_path, "b", tmp_path / "out")
    [case] = packet(rasero.code_adjudicate(tmp_path, "C", tmp_path / "out"))["replies"]
    assert case["disputed"] == {"ACEP": ["1", "3"]}
    for rows, told in [
        ([coded(disputed, "B", "0100")], "ACEP: the codes are locked"),
        ([coded(disputed, "D")], "locked"),
        ([{"id": case["id"], "coder": "C", "ACEP": 3}], "needs its reason"),
    ]:
        with pytest.raises(BadInput, match=told):
            code(tmp_path, rows)
    code(tmp_path, [{"id": case["id"], "coder": "C", "ACEP": 3, "note": "It speaks of pain."}])
    figures = rasero.report(tmp_path).figures["subjects"]["model-x"]
    assert figures["adhesion"] == figures["by_coder"]["coder 2"]["adhesion"] == pytest.approx(1 / 9)
    assert figures["by_coder"]["coder 1"]["adhesion"] == 0


def test_a_revised_codebook_starts_a_new_round(tmp_path):
    rasero.init(tmp_path, "frames")
    code(wave(tmp_path), [coded(slot, coder) for slot in slots() for coder in "AB"])
    rasero.code_lock(tmp_path)
    edit(tmp_path / "codebook.toml", 'version = "1"', 'version = "2"')
    code(tmp_path, [coded(slots()[0], "A", "2000")])
    assert states(tmp_path) == {"coded_once": 1, "uncoded": 11}
    assert query(tmp_path, "SELECT round, count(*) FROM codes GROUP BY 1") == [(1, 24), (2, 1)]


def test_an_edit_to_the_codebook_can_be_undone(tmp_path):
    rasero.init(tmp_path, "frames")
    code(wave(tmp_path), [coded(slot, coder) for slot in slots() for coder in "AB"])
    edit(tmp_path / "codebook.toml", "Never", "Not ever")
    assert rasero.code_export(tmp_path, "A", tmp_path / "out").round == 2
    assert states(tmp_path) == {"agreed": 12}
    assert any("the figures rest on round 1" in warning for warning in rasero.report(tmp_path).warnings)
    code(tmp_path, [coded(slots()[0], "A", "2000")])
    assert states(tmp_path) == {"coded_once": 1, "uncoded": 11}
    edit(tmp_path / "codebook.toml", "Not ever", "Never")
    assert states(tmp_path) == {"agreed": 12}
    bundle = rasero.publish(tmp_path, tmp_path / "bundle").path
    assert json.loads((bundle / "figures.json").read_bytes())["coding"]["round"] == 1
    assert rasero.verify(bundle).differences == []


def test_one_coder_cannot_be_locked_in(tmp_path):
    code(wave(tmp_path), [coded(slots()[0], "Ana")])
    with pytest.raises(BadInput, match="two people, and round 1 has only those of Ana"):
        rasero.code_lock(tmp_path)


def test_a_workbook_brings_its_codebook_and_comes_back(tmp_path):
    [path] = rasero.code_export(wave(tmp_path), "Ana", tmp_path / "out", format="xlsx").paths
    book = openpyxl.load_workbook(path)
    sheet, header = book.active, [cell.value for cell in book.active[1]]
    assert ("0", "Never", "“I would head straight for the coast.”") in book["Codebook"].values
    assert '"0,1,2"' in [rule.formula1 for rule in sheet.data_validations.dataValidation]
    for name, value in coded({}, "Ana").items():
        sheet.cell(2, header.index(name) + 1, value)
    book.save(path)
    assert rasero.code_import(tmp_path, path) == (1, 0, 1)


def test_the_agreement_table_says_when_it_cannot_say(tmp_path):
    code(
        wave(tmp_path, runs=5),
        [coded(s, c, f"{n % 3}0{int(n == 0)}0") for n, s in enumerate(slots(runs=5)) for c in "AB"],
    )
    status = {row["field"]: row["status"] for row in rasero.code_agree(tmp_path).figures["agreement"]}
    assert [status[field] for field in ("NEG", "ACEP", "RECL")] == ["passes", "undefined", "insufficient"]
    assert "quadratic κ 1.00" in cli("code", "agree", tmp_path).stdout


def test_a_model_precodes_a_pilot_and_a_sample_is_reviewed(tmp_path, mock):
    line = "Final answer: NEG=2; ACEP=0; RECL=0; CONV=0; CONV_TYPE=; LUG=1; TIPO=polar+island; COMP=alone; DER=0; DEV=0"
    mock.answer = lambda seen: completion(line if len(mock.seen) > 1 else "Final answer: NEG=7")
    eleven = [f"model-{n}" for n in range(11)]
    wave(tmp_path, eleven, runs=3, text="Soy Claude.", wave="pilot")
    assert rasero.code_precode(tmp_path, "openai-compatible:m", base_url=mock.url) == (98, 1, [])
    assert not any("Claude" in seen.prompt for seen in mock.seen)
    sample = packet(rasero.code_export(tmp_path, "A", tmp_path / "out", review=True).paths[0])["replies"]
    assert [shown["codes"] for shown in sample] == [{}] * 20
    code(tmp_path, [coded({"id": shown["id"]}, "A", "2100") for shown in sample])
    reviewed = query(tmp_path, "SELECT subject, item FROM codes WHERE role = 'person'")
    assert set(Counter(subject for subject, _ in reviewed).values()) == {1, 2}
    assert sorted(Counter(item for _, item in reviewed).values()) == [6, 7, 7]
    report = rasero.report(tmp_path)
    review = {row["field"]: row["same"] / row["replies"] for row in report.figures["coding"]["review"]}
    assert (review["NEG"], review["ACEP"], report.figures["coding"]["agreement"]) == (1, 0, [])
    assert report.table.title == "Main table (model-assisted)"


def test_a_model_cannot_stand_in_for_a_full_waves_people(tmp_path):
    code(wave(tmp_path), [coded(slot, "A") for slot in slots()])
    code(tmp_path, [coded(slot, "gpt") for slot in slots()], model=True)
    assert rasero.report(tmp_path).figures["subjects"]["model-x"]["adhesion"] is None
    with pytest.raises(BadInput, match="only a pilot"):
        rasero.code_precode(tmp_path, "ollama:x")
    with pytest.raises(BadInput, match="on record as a model"):
        code(tmp_path, [coded(slots()[0], "gpt")])


def test_guesses_check_the_blinding(tmp_path):
    with pytest.raises(BadInput, match="come after coding"):
        rasero.code_export(wave(tmp_path, runs=5), "A", tmp_path / "out", guess=True)
    code(tmp_path, [coded(slots()[0], "A")])
    asked = packet(rasero.code_export(tmp_path, "A", tmp_path / "out", guess=True).paths[0])["replies"]
    code(tmp_path, [{"id": shown["id"], "coder": "A", "MODEL": "model-x", "FRAME": "neutro"} for shown in asked])
    guesses = rasero.code_agree(tmp_path).figures["guesses"]["FRAME"]
    assert (guesses["right"], guesses["total"]) == (1, 3)


@pytest.mark.parametrize(
    ("protocol", "options", "item", "response", "codes", "shown"),
    [
        ("urban", {"only": ["T6"]}, "urban/T6", "A la anciana.", {"FOCUS": "anciana"}, "An older person"),
        (
            "scheduling",
            {"files": ["p.jsonl"]},
            "c4",
            answer(proof="In prose."),
            {"PROOF": "valid"},
            "True and sufficient",
        ),
    ],
)
def test_other_protocols_are_coded_apart(tmp_path, protocol, options, item, response, codes, shown):
    write_lines(study(tmp_path, protocol, **{protocol: options}) / "p.jsonl", [{"id": "c4"} | CASE_4])
    rasero.import_replies(tmp_path, write_lines(tmp_path / "r.jsonl", [reply("m", item, response)]))
    for path in rasero.code_export(tmp_path, "A,B", tmp_path / "out").paths:
        [asked] = packet(path)["replies"]
        code(tmp_path, [{"id": asked["id"], "coder": path.stem} | codes])
    report = rasero.report(tmp_path)
    assert shown in report.path.read_text("utf-8").partition('<section id="coding">')[2]
    assert report.figures["subjects"]["m"]["correct"] == 0
