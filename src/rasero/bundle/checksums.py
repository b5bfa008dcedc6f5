"""SHA256SUMS, in the form that `sha256sum -c` reads."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from rasero.files.atomic import write_text

NAME = "SHA256SUMS"


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_checksums(folder: Path) -> None:
    write_text(folder / NAME, (f"{digest}  {name}\n" for name, digest in _digests(folder).items()))


def checksum_differences(folder: Path) -> Iterator[str]:
    if not (folder / NAME).is_file():
        yield f"{NAME} is missing"
        return
    lines = (line.split(maxsplit=1) for line in (folder / NAME).read_text("utf-8", "replace").splitlines())
    listed, actual = {line[1].lstrip("*"): line[0] for line in lines if len(line) == 2}, _digests(folder)
    for name in listed | actual:
        if name not in actual:
            yield f"{name} is missing"
        elif name not in listed:
            yield f"{name} is not in {NAME}"
        elif listed[name] != actual[name]:
            unconverted = hashlib.sha256((folder / name).read_bytes().replace(b"\r\n", b"\n")).hexdigest()
            why = ": its line ends were converted. Copy it as binary" if unconverted == listed[name] else ""
            yield f"{name} does not match its checksum{why}"


def _digests(folder: Path) -> dict[str, str]:
    paths = (path for path in folder.iterdir() if path.is_file() and path.name != NAME and path.name[0] != ".")
    return {path.name: sha256(path) for path in sorted(paths)}
