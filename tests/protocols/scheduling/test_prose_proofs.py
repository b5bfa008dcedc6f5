from support.every_protocol import coded_proofs, prose_proofs

import rasero


def test_there_is_no_second_table_until_people_have_coded(tmp_path):
    rasero.code_export(prose_proofs(tmp_path), "A,B", tmp_path / "out")
    report = rasero.report(tmp_path)
    assert report.figures["with_coded_proofs"] == {}
    assert 'id="coded-verdicts"' not in report.path.read_text("utf-8")


def test_only_a_partial_with_a_settled_valid_proof_counts_as_a_pass(tmp_path):
    report = rasero.report(coded_proofs(tmp_path))
    counted = {"pass": 3, "partial": 3, "fail": 1, "passed_by_codes": 2, "awaiting_codes": 2}
    assert report.figures["with_coded_proofs"] == {"m": counted}
    assert [report.figures["subjects"]["m"][verdict] for verdict in ("pass", "partial", "fail")] == [1, 5, 1]
    section = report.path.read_text("utf-8").partition('id="coded-verdicts"')[2].partition("</section>")[0]
    assert "rests on human judgement" in section
    assert any("proofs in prose are used: 2." in finding for finding in report.findings)
