"""Open a bundle as a study, to read its records. To check all that it claims, see `verify`."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from rasero.bundle.checksums import checksum_differences
from rasero.bundle.contents import CHECKSUMS
from rasero.bundle.findings import DAMAGE, Verified, cause_of
from rasero.bundle.head import BUNDLE_FORMAT, lab_of
from rasero.bundle.loading import load_records
from rasero.bundle.records import parsed
from rasero.core.errors import BadInput
from rasero.grading.grader import GRADER_VERSION
from rasero.lab.opening import Lab
from rasero.study.store import Store


def is_bundle(folder: Path) -> bool:
    has_its_files = any((folder / name).is_file() for name in ("study.json", CHECKSUMS))
    return has_its_files and not (folder / "study.db").exists()


@contextmanager
def opened_bundle(folder: Path) -> Iterator[Lab]:
    """Raises BadInput if a file does not match its checksum, or a record cannot be read. The bundle is only read."""
    _refuse(folder, list(checksum_differences(folder)) if (folder / CHECKSUMS).is_file() else [f"no {CHECKSUMS}"])
    found = Verified([], [], [])
    with closing(Store.temporary(folder)) as store:
        try:
            head = parsed((folder / "study.json").read_bytes(), "study.json")
            if head["bundle_format"] > BUNDLE_FORMAT:
                raise BadInput("it is in a later format. Upgrade Rasero")
            lab = lab_of(folder, head, store)
            load_records(folder, store, found)
            if head["grader_version"] != GRADER_VERSION:
                lab.warnings.append("It was published with another grader. Both sides are judged again by this one.")
        except DAMAGE as error:
            raise BadInput(f"{folder}: this bundle cannot be read: {cause_of(error)}") from error
        _refuse(folder, found.differences)
        yield lab


def _refuse(folder: Path, differences: Sequence[str]) -> None:
    if differences:
        raise BadInput(f"{folder}: this bundle does not hold: {differences[0]}. See: rasero verify {folder}")
