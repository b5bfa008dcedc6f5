"""Hold a bundle's figures, tables and papers to those that were rebuilt from its records."""

import csv
import filecmp
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from rasero.bundle.contents import DERIVED
from rasero.bundle.findings import Verified, unequal
from rasero.bundle.records import parsed, read_lines
from rasero.core.records import Json
from rasero.core.version import EARLIER_RELEASES, __version__

_REWORDED = ("report.html", "README.md", "datapackage.json")
"""Each release words these in its own way."""
_REWORDED_COLUMNS = ("standing",)
_LONGEST_CELL = 2**31 - 1


def check_rebuilt(folder: Path, out: Path, head: Json, found: Verified) -> None:
    is_earlier = head["rasero"] in EARLIER_RELEASES
    theirs, ours = (parsed((place / "figures.json").read_bytes(), "figures.json") for place in (folder, out))
    found.differences.extend(f"figures.json: {what}" for what in unequal(theirs, ours, added_ok=is_earlier))
    for name in DERIVED:
        if name in ("figures.json", "verdicts.jsonl") or not (folder / name).is_file():
            continue
        if filecmp.cmp(folder / name, out / name, shallow=False):
            continue
        if not is_earlier:
            found.differences.append(f"{name} is not what the records give")
        elif what := next(_earlier_differences(folder / name, out / name, head), None):
            found.differences.append(f"{name} is not what the records give: {what}")
    if is_earlier:
        found.notes.append(
            f"An earlier Rasero made this bundle, so the text of {', '.join(_REWORDED)} and masked.jsonl "
            "was not compared."
        )


def _earlier_differences(theirs: Path, ours: Path, head: Json) -> Iterator[str]:
    """Compares all that a later release would not have changed."""
    if theirs.suffix == ".csv":
        yield from _table_differences(theirs, ours)
    elif theirs.name == "masked.jsonl":
        old, new = ([row | {"text": ""} for row in read_lines(path)] for path in (theirs, ours))
        if old != new:
            yield "it has other replies than those that go to coders"
    elif theirs.name in _REWORDED:
        shown = {
            "README.md": [f"Rasero {head['rasero']}", head["facts"]["seal"]],
            "report.html": [head["facts"]["seal"]],
        }
        text = theirs.read_text("utf-8", "replace")
        yield from (f"it does not say {part}" for part in shown.get(theirs.name, []) if part not in text)
    else:
        as_then = ours.read_bytes().replace(f"Rasero {__version__}".encode(), f"Rasero {head['rasero']}".encode())
        if theirs.read_bytes() != as_then:
            yield "its text differs"


def _table_differences(theirs: Path, ours: Path) -> Iterator[str]:
    """A later release may add columns."""
    limit = csv.field_size_limit(_LONGEST_CELL)
    try:
        with theirs.open(encoding="utf-8", newline="") as old_file, ours.open(encoding="utf-8", newline="") as new_file:
            pairs = zip_longest(csv.DictReader(old_file), csv.DictReader(new_file))
            for number, (old, new) in enumerate(pairs, start=1):
                if old is None or new is None:
                    yield f"row {number} is {'missing' if old is None else 'extra'}"
                    return
                changed = [name for name in old if old[name] != new.get(name) and name not in _REWORDED_COLUMNS]
                for name in changed:
                    cells = _value(old[name]), _value(new.get(name))
                    yield from (f"row {number}: {what}" for what in unequal(*cells, str(name), added_ok=True))
    except csv.Error as error:
        yield str(error)
    finally:
        csv.field_size_limit(limit)


def _value(cell: str | None) -> object:
    with suppress(ValueError, TypeError):
        return json.loads(cell or "")
    return cell
