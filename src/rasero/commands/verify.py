"""`verify`: check a bundle offline, trusting nothing in it."""

import json
import math
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from rasero.analysis.seals import seal_history
from rasero.bundle.checksums import NAME, checksum_differences, sha256
from rasero.bundle.derived import BUNDLE_FORMAT, OWN_PAPERS, opened_bundle, verdict_row, write_derived
from rasero.bundle.records import read_lines
from rasero.core.errors import BadInput, RaseroError, clip
from rasero.core.records import Json, Slot, Verdict
from rasero.core.version import EARLIER_RELEASES
from rasero.core.words import Words
from rasero.extension.registry import protocol_class
from rasero.grading import grader
from rasero.lab.judging import judged
from rasero.lab.opening import Lab, Location
from rasero.study.seal import seal_of

_RENDERED = (
    "masked.jsonl",
    "prompts.csv",
    "results.csv",
    "run-table.csv",
    "report.html",
    "README.md",
    "CITATION.cff",
    "LICENSE.txt",
    "datapackage.json",
    "rebuild.py",
)
_DAMAGE = (RaseroError, OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class Verified(NamedTuple):
    differences: list[str]
    """Empty if the bundle holds."""
    regraded: list[str]
    """Verdicts that a later grader corrected."""
    notes: list[str]


def verify(bundle: Location, *, seal: str | None = None, out: Location | None = None) -> Verified:
    """`seal` is one that was posted beforehand. `out` is a folder for the rebuilt files."""
    folder = Path(bundle)
    if not any((folder / name).is_file() for name in ("study.json", NAME)):
        raise BadInput(f"{folder}: this is not a bundle. Give a folder that `rasero publish` wrote.")
    if out is not None and Path(out).resolve() == folder.resolve():
        raise BadInput("the rebuilt files would overwrite the bundle. Give --out another folder.")
    if seal is not None and not re.fullmatch("[0-9a-f]{64}", seal := seal.strip().lower()):
        raise BadInput(f"{clip(seal)!r} is not a whole seal. Give its 64 characters, as in the report's method.")
    found = Verified(list(checksum_differences(folder)), [], [])
    try:
        head = json.loads((folder / "study.json").read_bytes())
        newer, protocol = head["bundle_format"] > BUNDLE_FORMAT, str(head["settings"]["protocol"])
    except _DAMAGE:
        return found._replace(differences=[*found.differences, "study.json cannot be read"])
    if newer:
        raise BadInput(f"{folder}: this bundle is in a later format. Upgrade Rasero.")
    protocol_class(protocol)  # a protocol that is not installed is no sign of tampering
    try:
        with opened_bundle(folder, head) as lab, tempfile.TemporaryDirectory() as scratch:
            _check_seals(lab, seal, found)
            _check_keys(lab, found)
            _check_results(lab, head, Path(out or scratch), found)
    except _DAMAGE as error:
        found.differences.append(f"the records cannot be rebuilt: {clip(str(error), 300) or type(error).__name__}")
    return found._replace(differences=list(dict.fromkeys(found.differences)))


def _check_seals(lab: Lab, posted: str | None, found: Verified) -> None:
    facts, items = lab.store.facts(), lab.store.items()
    history = seal_history(facts, [item.id for item in items])
    for record in history:
        if record["state"] == "replaced":
            found.notes.append(f"The earlier seal {record['seal']} was replaced, and its items are not in the bundle.")
        elif seal_of(items[: record["items"]], facts["salt"]) != record["seal"]:
            which = "the seal" if record["state"] == "current" else f"the earlier seal {record['seal']}"
            found.differences.append(f"items.jsonl does not match {which}")
        elif record["state"] == "extended":
            found.notes.append(f"The earlier seal {record['seal']} covers the first {record['items']} items.")
    if posted is None:
        return
    state = next((record["state"] for record in reversed(history) if record["seal"] == posted), None)
    if state is None:
        found.differences.append(f"the bundle's seal is {facts['seal']}, not the one given")
    elif state == "replaced":
        found.differences.append(f"the seal given was replaced, and the bundle's seal is {facts['seal']}")


def _check_keys(lab: Lab, found: Verified) -> None:
    facts, items = lab.store.facts(), lab.store.items()
    recomputed = 0
    for item, mended in zip(items, lab.amended(items), strict=True):
        if (expected := lab.protocol.recomputed(item, int(facts["seed"]))) is not None:
            recomputed += 1
            # A key that an erratum has since put right is no longer a difference.
            changed = [
                n
                for n, value in expected.items()
                if all(({"prompt": i.prompt} | i.key).get(n) != value for i in (item, mended))
            ]
            found.differences.extend(
                f"items.jsonl: the {name} of {item.id} is not what Rasero computes" for name in changed
            )
    found.notes.append(f"Seal {facts['seal']}. Keys recomputed: {recomputed} of {len(items)}.")
    if (lab.folder / NAME).is_file():
        found.notes.append(f"The digest of {NAME} is {sha256(lab.folder / NAME)}.")


def _check_results(lab: Lab, head: Json, out: Path, found: Verified) -> None:
    results = judged(lab)
    published = {Slot(*(row[name] for name in Slot._fields)): row for row in read_lines(lab.folder / "verdicts.jsonl")}
    earlier_grader = head["grader_version"] in range(1, grader.GRADER_VERSION)
    rows = []
    for row in results.rows:
        theirs, ours = published.pop(row.slot, {}), json.loads(json.dumps(verdict_row(row)))
        where = f"{row.subject}, {row.item.id}, attempt {row.attempt}"
        change = f"{theirs.get('outcome')} was published, and it is now {row.verdict.outcome}"
        if theirs.get("reply_sha256") != ours["reply_sha256"]:
            found.differences.append(f"replies.jsonl: {where} is not the reply that was judged")
        elif earlier_grader:
            found.regraded.extend([f"{where}: {change}"] if theirs["outcome"] != row.verdict.outcome else [])
            # The published figures must still follow from the published verdicts.
            verdict = Verdict(
                theirs["outcome"], Words(**theirs["note"]), theirs["extracted"], theirs["reason"], theirs["details"]
            )
            row = replace(row, verdict=verdict)
        elif fields := list(_unequal(theirs, ours, "")):
            found.differences.append(f"verdicts.jsonl: {where}: {fields[0]}")
        rows.append(row)
    found.differences.extend(f"verdicts.jsonl: {slot.subject}, {slot.item} is not in the study" for slot in published)
    write_derived(lab, replace(results, rows=rows), head["published"], out)
    theirs, ours = (json.loads((folder / "figures.json").read_bytes()) for folder in (lab.folder, out))
    if earlier_grader:
        ours["grader_version"] = head["grader_version"]
    earlier_release = earlier_grader or head["rasero"] in EARLIER_RELEASES
    found.differences.extend(
        f"figures.json: {figure}" for figure in _unequal(theirs, ours, "", added_ok=earlier_release)
    )
    if earlier_release:
        found.notes.append(
            f"An earlier Rasero made this bundle, so the text of {', '.join(_RENDERED)} was not compared."
        )
    else:
        for name in _RENDERED:
            if not (lab.folder / name).is_file():
                found.differences.append(f"{name} is missing")
            elif (lab.folder / name).read_bytes() != (out / name).read_bytes():
                found.differences.append(f"{name} is not what the records give")
    if free := [name for name in ("constraints.txt", *OWN_PAPERS) if (lab.folder / name).is_file()]:
        found.notes.append(f"Only that digest pins {', '.join(free)}.")


def _unequal(theirs: Any, ours: Any, path: str, added_ok: bool = False) -> Iterator[str]:
    """A later release may add figures. Floats may differ in their last digits between machines."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for name in theirs if added_ok else theirs | ours:
            yield from _unequal(theirs.get(name, "absent"), ours.get(name, "absent"), f"{path}.{name}", added_ok)
    elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        for number, pair in enumerate(zip(theirs, ours, strict=True)):
            yield from _unequal(*pair, f"{path}.{number}", added_ok)
    elif theirs != ours and not (type(theirs) is type(ours) is float and math.isclose(theirs, ours, abs_tol=1e-12)):
        yield f"{path.lstrip('.')} is {clip(str(theirs), 60)}, and rebuilds as {clip(str(ours), 60)}"
