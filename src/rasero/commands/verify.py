"""`verify`: check offline that a bundle agrees with itself, trusting nothing in it."""

import re
import tempfile
from contextlib import closing
from pathlib import Path

from rasero.bundle.checksums import checksum_differences, sha256
from rasero.bundle.contents import CHECKSUMS, STUDY_PAPERS, content_differences
from rasero.bundle.derived import write_derived
from rasero.bundle.findings import DAMAGE, cause_of
from rasero.bundle.findings import Verified as Verified
from rasero.bundle.head import BUNDLE_FORMAT, head_differences, lab_of
from rasero.bundle.keys import check_keys, check_seals
from rasero.bundle.loading import load_records
from rasero.bundle.rebuilt import check_rebuilt
from rasero.bundle.records import parsed
from rasero.bundle.verdicts import checked_verdicts
from rasero.core.errors import BadInput, clip
from rasero.core.records import Json
from rasero.extension.registry import protocol_class
from rasero.files.scratch import scratch_in
from rasero.grading import grader
from rasero.lab.judging import judged
from rasero.lab.opening import Lab, Location
from rasero.study.store import Store


def verify(bundle: Location, *, seal: str | None = None, out: Location | None = None) -> Verified:
    """`seal` is one that was posted beforehand. `out` is a folder for the rebuilt files."""
    folder, kept = Path(bundle), None if out is None else Path(out)
    if not any((folder / name).is_file() for name in ("study.json", CHECKSUMS)):
        raise BadInput(f"{folder}: this is not a bundle. Give a folder that `rasero publish` wrote.")
    if kept and kept.resolve() == folder.resolve():
        raise BadInput("the rebuilt files would overwrite the bundle. Give --out another folder.")
    if seal is not None and not re.fullmatch("[0-9a-f]{64}", seal := seal.strip().lower()):
        raise BadInput(f"{clip(seal)!r} is not a whole seal. Give its 64 characters, as in the report's method.")
    found = Verified([*checksum_differences(folder), *content_differences(folder, kept)], [], [])
    if head := _read_head(folder, found):
        with closing(Store.temporary(folder)) as store, scratch_in(Path(tempfile.gettempdir())) as scratch:
            try:
                _check(lab_of(folder, head, store), head, seal, kept or scratch, found)
            except DAMAGE as error:
                found.differences.append(f"the records cannot be rebuilt: {cause_of(error)}")
    if (folder / CHECKSUMS).is_file():
        found.notes.append(f"The digest of {CHECKSUMS} is {sha256(folder / CHECKSUMS)}.")
    if free := [name for name in ("constraints.txt", *STUDY_PAPERS) if (folder / name).is_file()]:
        found.notes.append(f"To check {', '.join(free)}, compare that digest with the one that the authors posted.")
    return found._replace(differences=list(dict.fromkeys(found.differences)))


def _read_head(folder: Path, found: Verified) -> Json | None:
    """Raises BadInput if this Rasero cannot check the bundle, which is no sign of tampering."""
    try:
        head = parsed((folder / "study.json").read_bytes(), "study.json")
        newer, protocol = head["bundle_format"] > BUNDLE_FORMAT, str(head["settings"]["protocol"])
    except DAMAGE:
        found.differences.append("study.json cannot be read")
        return None
    if newer:
        raise BadInput(f"{folder}: this bundle is in a later format. Upgrade Rasero.")
    protocol_class(protocol)
    return head


def _check(lab: Lab, head: Json, seal: str | None, out: Path, found: Verified) -> None:
    load_records(lab.folder, lab.store, found)
    found.differences.extend(f"study.json: {what}" for what in head_differences(head, lab))
    check_seals(lab, seal, found)
    check_keys(lab, found)
    earlier_grader = head["grader_version"] in range(1, grader.GRADER_VERSION)
    if not earlier_grader and head["grader_version"] != grader.GRADER_VERSION:
        found.differences.append(f"study.json: this Rasero knows no grader_version {head['grader_version']}")
    results = checked_verdicts(lab, judged(lab), found, earlier_grader=earlier_grader)
    write_derived(lab, results, head, out)
    check_rebuilt(lab.folder, out, head, found)
