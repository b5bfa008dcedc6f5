"""`publish`: the open-data bundle."""

import json
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from rasero.bundle.checksums import sha256, write_checksums
from rasero.bundle.contents import CHECKSUMS, STUDY_PAPERS
from rasero.bundle.derived import write_derived
from rasero.bundle.head import head_of, lab_of, settings_as_asked
from rasero.bundle.papers import pinned_versions
from rasero.bundle.privacy import Scrubber
from rasero.bundle.records import FILES, stored_rows, write_records
from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.files.atomic import write_text
from rasero.files.scratch import clear_abandoned, scratch_in
from rasero.files.text import read_text
from rasero.lab.judging import incompleteness, judged
from rasero.lab.opening import Lab, Location
from rasero.lab.reading import as_sealed
from rasero.study.store import Store


class Published(NamedTuple):
    path: Path
    digest: str
    """Of SHA256SUMS. Posted elsewhere, it pins every file, the replies included."""
    warnings: list[str]


def publish(folder: Location, out: Location) -> Published:
    """Writes the bundle into a new folder. It reveals the seed and every key."""
    target = Path(out).resolve() if Path(out).is_symlink() else Path(out)
    if target == Path():
        raise BadInput("the bundle cannot take the place of the current folder. Name a new folder.")
    clear_abandoned(target.parent)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise BadInput(f"{target} already exists and is not empty. Choose a new folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with as_sealed(folder) as lab, scratch_in(target.parent) as draft:
        warnings = [*lab.warnings, *_write(lab, draft)]
        with suppress(FileNotFoundError):
            target.rmdir()
        draft.rename(target)
    if not lab.study.authors:
        warnings.append('CITATION.cff names nobody. Add authors = ["…"] to study.toml to be credited.')
    return Published(target, sha256(target / CHECKSUMS), warnings)


def _write(lab: Lab, draft: Path) -> list[str]:
    """Returns warnings. The results are derived from the rows as published, just as `verify` will derive them."""
    scrubber, settings = Scrubber(lab), settings_as_asked(lab).model_dump()
    head = head_of(scrubber.settings(settings), scrubber.facts(dict(lab.facts())))
    write_text(draft / "study.json", json.dumps(head, ensure_ascii=False, indent=1) + "\n")
    with closing(Store.temporary(draft)) as copy:
        for table in FILES:
            write_records(table, scrubber.rows(table, _rows(lab, table, settings)), draft, copy)
        public = lab_of(draft, head, copy)
        results = judged(public)
        figures = write_derived(public, results, head, draft)
    for name in STUDY_PAPERS:
        if (lab.folder / name).is_file():
            write_text(draft / name, scrubber.paper(read_text(lab.folder / name)))
    write_text(draft / "constraints.txt", pinned_versions())
    write_checksums(draft)
    warnings = incompleteness(figures["uncollected"], len(results.rows))
    if any("family" in item.tags for item in results.items):
        warnings.append(
            "The bundle reveals the seed and the keys: once it is shared, its fresh items are no longer unseen."
        )
    return warnings


def _rows(lab: Lab, table: str, settings: Json) -> Iterable[Json]:
    """A subject has the same settings in subjects.jsonl as in study.json, though study.toml changed since its run."""
    rows = stored_rows(lab.store, table)
    if table != "subjects":
        return rows
    shown = {subject["name"]: subject for subject in settings["subjects"]}
    return (row | {"settings": shown.get(row["name"], row["settings"])} for row in rows)
