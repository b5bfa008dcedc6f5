"""Write all that follows from a bundle's records."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rasero.analysis.figure_types import Figures
from rasero.analysis.figures import figures_of
from rasero.analysis.results import Results
from rasero.bundle.papers import papers
from rasero.bundle.records import ONLY_WITH_ROWS
from rasero.core.progress import tracked
from rasero.core.records import Json, Result
from rasero.core.words import Voice
from rasero.files.atomic import write_text
from rasero.files.writing import write_table
from rasero.lab.desk import Desk
from rasero.lab.opening import Lab
from rasero.lab.rows import result_rows
from rasero.reporting.method import SCOPE
from rasero.reporting.page import page_of
from rasero.study.seal import digest_of


def write_derived(lab: Lab, results: Results, head: Json, out: Path) -> Figures:
    """`head` is the content of study.json."""
    figures = figures_of(results, lab.protocol)
    figures["grader_version"] = head["grader_version"]
    tables: dict[str, Iterable[Mapping[str, Any]]] = {
        "verdicts.jsonl": map(verdict_row, tracked(results.rows, "Writing verdicts")),
        "masked.jsonl": _masked_rows(lab, results),
        "prompts.csv": [
            {"id": i.id, "sha256": hashlib.sha256(i.prompt.encode()).hexdigest(), "prompt": i.prompt}
            for i in results.items
        ],
        "results.csv": result_rows(results, lab.protocol),
        "run-table.csv": [_run_row(name, figures, lab, results) for name in figures["subjects"]],
    }
    for name, rows in tables.items():
        write_table(rows, out / name)
    write_text(out / "figures.json", json.dumps(figures, ensure_ascii=False, indent=1) + "\n")
    write_text(out / "report.html", page_of(results, figures, lab.protocol, Voice(results.facts["language"])).html)
    title, notices = lab.study.title or lab.protocol.title.en, lab.protocol.limits(results, Voice("en"))
    notices.append(SCOPE.en)
    absent = [name for name in ONLY_WITH_ROWS if not (lab.folder / name).is_file()]
    for name, text in papers(
        title, lab.study.authors, results.facts["seal"], notices, head["published"], absent
    ).items():
        write_text(out / name, text)
    return figures


def verdict_row(row: Result) -> Json:
    judged = {"reply_sha256": digest_of([row.reply.status, row.reply.response])}
    return row.slot._asdict() | judged | asdict(row.verdict) | {"note": row.verdict.note._asdict()}


def _masked_rows(lab: Lab, results: Results) -> Iterator[Json]:
    if results.coding:
        desk = Desk(lab, results, results.coding)
        for row in tracked(results.coding.wanted, "Masking replies"):
            yield row.slot._asdict() | {"text": desk.masked(row)}


def _run_row(name: str, figures: Figures, lab: Lab, results: Results) -> Json:
    subject, note = figures["subjects"][name], lab.protocol.subject_note(figures, name)
    replies = [row.reply for row in results.of(name)]
    return {
        "subject": name,
        "model": subject["model"],
        "versions": subject["versions"],
        "conditions": subject["conditions"],
        "dates": subject["dates"],
        "statuses": subject["statuses"],
        "failed_tries": subject["failed_tries"],
        "imported": subject["imported"],
        "hosts": sorted({str(host) for reply in replies if (host := (reply.notes or {}).get("host"))}),
        "finish_reasons": Counter(reply.finish_reason for reply in replies if reply.finish_reason),
        "flags": [flag["code"] for flag in subject["flags"]],
        "standing": note.text.en if note else None,
    }
