"""SHA256SUMS, in the form that `sha256sum -c` reads."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from rasero.bundle.contents import CHECKSUMS, is_litter
from rasero.core.progress import tracked
from rasero.files.atomic import write_text


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_checksums(folder: Path) -> None:
    lines = [f"{sha256(folder / name)}  {name}\n" for name in tracked(_names(folder), "Computing checksums")]
    write_text(folder / CHECKSUMS, lines)


def checksum_differences(folder: Path) -> Iterator[str]:
    if not (folder / CHECKSUMS).is_file():
        return
    listed: dict[str, str] = {}
    for number, line in enumerate((folder / CHECKSUMS).read_text("utf-8", "replace").splitlines(), start=1):
        digest, _, name = line.strip().partition(" ")
        name = name.lstrip(" *").removeprefix("./")
        if digest and (not name or name in listed):
            yield f"{CHECKSUMS}, line {number}: not a checksum, or a second one for its file"
        elif digest and not is_litter(name):
            listed[name] = digest
    present = {path.name for path in folder.iterdir() if path.is_file()}
    for name in tracked(dict.fromkeys([*listed, *_names(folder)]), "Checking checksums"):
        if name not in present:
            yield f"{name} is missing"
        elif name not in listed:
            yield f"{name} is not in {CHECKSUMS}"
        elif listed[name] != sha256(folder / name):
            converted = _with_unix_line_ends(folder / name) == listed[name]
            why = ": its line ends were converted. Copy it as binary" if converted else ""
            yield f"{name} does not match its checksum{why}"


def _names(folder: Path) -> list[str]:
    files = (path.name for path in folder.iterdir() if path.is_file())
    return sorted(name for name in files if name != CHECKSUMS and name[0] != "." and not is_litter(name))


def _with_unix_line_ends(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for line in file:
            digest.update(line.replace(b"\r\n", b"\n"))
    return digest.hexdigest()
