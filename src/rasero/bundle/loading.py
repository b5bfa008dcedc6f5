"""Read a bundle's records into a store, checking each row on the way."""

from pathlib import Path

from rasero.bundle.findings import DAMAGE, Verified, cause_of
from rasero.bundle.links import Links
from rasero.bundle.records import FILES, ONLY_WITH_ROWS, read_lines, restore
from rasero.bundle.shapes import Order, field_differences
from rasero.core.errors import clip
from rasero.core.progress import tracked
from rasero.core.records import Json
from rasero.study.store import LATER_CODE_COLUMNS, Store


def load_records(folder: Path, store: Store, found: Verified) -> None:
    """A row that cannot be a record is named and left out. The bundle is only read."""
    links = Links(store)
    for table, file in FILES.items():
        if file in ONLY_WITH_ROWS and not (folder / file).is_file():
            continue
        order = Order(file)
        with store.transaction():
            for line, row in enumerate(tracked(read_lines(folder / file), f"Checking {file}"), start=1):
                if table == "codes" and not LATER_CODE_COLUMNS.keys() & row.keys():
                    row.update(LATER_CODE_COLUMNS)
                differences = list(field_differences(file, row))
                try:
                    if not differences:
                        differences += order.differences(row, line)
                        differences += links.differences(table, row)
                        restore(store, table, row)
                except DAMAGE as error:
                    differences.append(cause_of(error))
                found.differences.extend(f"{file}, line {line}{_about(row)}: {what}" for what in differences)
    found.differences.extend(links.closing_differences())
    found.notes.extend(dict.fromkeys(links.notes()))


def _about(row: Json) -> str:
    if "attempt" not in row:
        return ""
    return f" ({clip(str(row.get('subject')))}, {clip(str(row.get('item')))}, attempt {clip(str(row['attempt']))})"
