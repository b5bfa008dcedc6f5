"""`publish`: the open-data bundle."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rasero.analysis.results import Results
from rasero.bundle import checksums
from rasero.bundle.derived import BUNDLE_FORMAT, OWN_PAPERS, opened_bundle, write_derived
from rasero.bundle.papers import pinned_versions
from rasero.bundle.privacy import scrubbed
from rasero.bundle.records import dumped, write_records
from rasero.core.errors import BadInput
from rasero.core.records import now
from rasero.core.version import __version__
from rasero.files.atomic import write_text
from rasero.files.scratch import clear_abandoned, scratch_in
from rasero.files.text import read_text
from rasero.grading.grader import GRADER_VERSION
from rasero.lab.judging import incompleteness, judged
from rasero.lab.opening import Lab, Location
from rasero.lab.pending import table_revisions
from rasero.lab.reading import as_sealed
from rasero.subjects.credentials import key_for
from rasero.subjects.providers import REVISION
from rasero.subjects.route import route_to


class Published(NamedTuple):
    path: Path
    digest: str
    """Of SHA256SUMS. Posted elsewhere, it pins every file, the replies included."""
    warnings: list[str]


def publish(folder: Location, out: Location) -> Published:
    """Writes the bundle into a new folder. It reveals the seed and every key."""
    target = Path(out)
    clear_abandoned(target.parent)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise BadInput(f"{target} already exists and is not empty. Choose a new folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with as_sealed(folder) as lab, scratch_in(target.parent) as scratch:
        warnings, draft = list(lab.warnings), scratch / "bundle"
        results = _write(lab, draft)
        with suppress(FileNotFoundError):
            target.rmdir()
        draft.rename(target)
    uncollected = json.loads(read_text(target / "figures.json"))["uncollected"]
    warnings += incompleteness(uncollected, len(results.rows))
    if any("family" in item.tags for item in results.items):
        warnings.append(
            "The bundle reveals the seed and the keys: once it is shared, its fresh items are no longer unseen."
        )
    if not lab.study.authors:
        warnings.append('CITATION.cff names nobody. Add authors = ["…"] to study.toml to be credited.')
    return Published(target, checksums.sha256(target / checksums.NAME), warnings)


def _write(lab: Lab, draft: Path) -> Results:
    keys, urls = [], []
    for subject in judged(lab).subjects:
        with suppress(BadInput):
            route = route_to(subject, lab.folder, table_revisions(lab).get(subject.name, REVISION))
            urls.append(route.base_url)
            keys.append(key_for(route, lab.folder) or "")
    private = ("fingerprint", "options")
    facts = {name: fact for name, fact in lab.facts().items() if name not in private} | {"seed_is_secret": False}
    tables, settings = scrubbed(dumped(lab.store), lab.study.model_dump(), keys, urls)
    published = now()
    head = {
        "bundle_format": BUNDLE_FORMAT,
        "rasero": __version__,
        "published": published,
        "grader_version": GRADER_VERSION,
        "settings": settings,
        "facts": facts,
    }
    write_text(draft / "study.json", json.dumps(head, ensure_ascii=False, indent=1) + "\n")
    write_records(tables, draft)
    with opened_bundle(draft, head) as public:
        results = judged(public)
        write_derived(public, results, published, draft)
    papers = {name: read_text(lab.folder / name) for name in OWN_PAPERS if (lab.folder / name).is_file()}
    for name, text in (papers | {"constraints.txt": pinned_versions()}).items():
        write_text(draft / name, text)
    checksums.write_checksums(draft)
    return results
