"""Writes a page's tables and charts to a folder that may also hold the user's own files."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from os import PathLike
from pathlib import Path

from rasero.core.errors import BadInput, RaseroError
from rasero.core.progress import tracked
from rasero.document.saving.catalogue import Catalogue
from rasero.document.saving.pdf_chart import PdfPress, can_write_pdf
from rasero.files.atomic import write_bytes, write_text

_OUR_NAME = re.compile(r"(cases/)?[a-z0-9_-]+\.(csv|tex|svg|pdf)")
_NO_PDF = 'The charts were written as SVG, but not as PDF, which needs an extra. Run: pip install "rasero[pdf]"'


def checked_folder(given: str | PathLike[str] | None) -> Path | None:
    folder = None if given is None else Path(given)
    if folder and folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file. Give --figures a folder.")
    return folder


def write_figures(catalogue: Catalogue, folder: Path, command: str) -> list[str]:
    """Writes every file, removes those that the command wrote before and no longer makes, and gives the warnings."""
    out = _Folder(folder, f"rasero-{command}.json")
    try:
        for name, data in tracked(_files(catalogue, out.warnings), "Writing figures"):
            out.write(name, data)
        out.remove_outdated()
    except OSError as error:
        raise RaseroError(f"{error.filename}: {error.strerror}. Close any program that has it open.") from None
    finally:
        out.save_list()
    return out.warnings


def _files(catalogue: Catalogue, warnings: list[str]) -> Iterator[tuple[str, bytes]]:
    press = PdfPress() if can_write_pdf() else None
    for name, text in catalogue.files():
        yield name, text.encode("utf-8", "replace")
        if name.endswith(".svg") and press:
            yield name.removesuffix(".svg") + ".pdf", press.pdf_of(text)
        elif name.endswith(".svg") and _NO_PDF not in warnings:
            warnings.append(_NO_PDF)
    if press and press.missing:
        warnings.append(
            f"No font on this computer has {' '.join(sorted(press.missing)[:10])}, so the PDFs show a box for each. "
            "Install a font that has them, and write the figures again."
        )


class _Folder:
    """Knows which files are ours, and unchanged, by a list of their digests."""

    def __init__(self, path: Path, list_name: str) -> None:
        self._path, self._list = path, path / list_name
        self._digests = self._read_list()
        self._written: set[str] = set()
        self.warnings: list[str] = []

    def write(self, name: str, data: bytes) -> None:
        path = self._path / name
        found = _digest(path.read_bytes()) if path.is_file() else None
        if found != _digest(data):
            if found and found != self._digests.get(name):
                self._set_aside(path)
            write_bytes(path, [data])
        self._digests[name] = _digest(data)
        self._written.add(name)

    def remove_outdated(self) -> None:
        for name in sorted(self._digests.keys() - self._written):
            path = self._path / name
            if path.is_file() and _digest(path.read_bytes()) != self._digests[name]:
                self.warnings.append(f"{path} is no longer among the figures. It stays, because it was edited.")
                continue
            if path.is_file():
                path.unlink()
            del self._digests[name]
            if path.parent != self._path:
                with suppress(OSError):
                    path.parent.rmdir()

    def save_list(self) -> None:
        write_text(self._list, json.dumps(self._digests, indent=1, sort_keys=True) + "\n")

    def _read_list(self) -> dict[str, str]:
        """With no list to read, every file is taken for the user's."""
        try:
            listed = dict(json.loads(self._list.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
        return {name: digest for name, digest in listed.items() if _OUR_NAME.fullmatch(str(name))}

    def _set_aside(self, path: Path) -> None:
        names = (path.with_suffix(f".yours-{number}{path.suffix}") for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        self.warnings.append(f"{path} was not as Rasero left it. What it held is now in {kept.name}.")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
