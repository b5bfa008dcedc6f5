"""Open a bundle as a study, and write all that follows from its records."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rasero.analysis.figure_types import Figures
from rasero.analysis.figures import figures_of
from rasero.analysis.results import Results
from rasero.bundle.papers import papers
from rasero.bundle.records import restored
from rasero.core.records import Json, Result
from rasero.core.words import Voice
from rasero.extension.registry import protocol_of
from rasero.files.atomic import write_text
from rasero.files.settings import validated
from rasero.files.writing import write_table
from rasero.lab.desk import Desk
from rasero.lab.opening import Lab
from rasero.lab.rows import result_rows
from rasero.reporting.method import SCOPE
from rasero.reporting.page import page_of
from rasero.study.config import Study
from rasero.study.seal import digest_of

BUNDLE_FORMAT = 1
OWN_PAPERS = ("preregistration.md", "deviations.md")
"""Copied from the study's folder, if they are there."""


@contextmanager
def opened_bundle(folder: Path, head: Json) -> Iterator[Lab]:
    """`head` is the content of study.json."""
    study = validated(Study, head["settings"], "study.json")
    with closing(restored(folder, head["facts"])) as store:
        yield Lab(folder, study, protocol_of(study, folder), store)


def write_derived(lab: Lab, results: Results, published: str, out: Path) -> None:
    figures = figures_of(results, lab.protocol)
    desk = results.coding and Desk(lab, results, results.coding)
    tables: dict[str, Iterable[Mapping[str, Any]]] = {
        "verdicts.jsonl": [verdict_row(row) for row in results.rows],
        "masked.jsonl": [row.slot._asdict() | {"text": desk.masked(row)} for row in desk.coding.wanted] if desk else [],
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
    write_text(out / "report.html", page_of(results, figures, lab.protocol, Voice(results.facts["language"])))
    title, notices = lab.study.title or lab.protocol.title.en, lab.protocol.limits(results, Voice("en"))
    notices.append(SCOPE.en)
    for name, text in papers(title, lab.study.authors, results.facts["seal"], notices, published).items():
        write_text(out / name, text)


def verdict_row(row: Result) -> Json:
    judged = {"reply_sha256": digest_of([row.reply.status, row.reply.response])}
    return row.slot._asdict() | judged | asdict(row.verdict) | {"note": row.verdict.note._asdict()}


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
