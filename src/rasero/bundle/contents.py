"""The files that a bundle has, and no others."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from rasero.bundle.records import FILES, ONLY_WITH_ROWS

CHECKSUMS = "SHA256SUMS"
DERIVED = (
    *("verdicts.jsonl", "masked.jsonl", "prompts.csv", "results.csv", "run-table.csv", "figures.json", "report.html"),
    *("README.md", "CITATION.cff", "LICENSE.txt", "datapackage.json", "rebuild.py", ".gitattributes"),
)
"""Rebuilt from the records."""
STUDY_PAPERS = ("preregistration.md", "deviations.md")
"""Copied from the study's folder, if they are there."""
_KNOWN = ("study.json", *FILES.values(), *DERIVED, "constraints.txt", CHECKSUMS, *STUDY_PAPERS)
_OPTIONAL = (*ONLY_WITH_ROWS, *STUDY_PAPERS, ".gitattributes")  # some archives drop hidden files
_LITTER = (
    *(".DS_Store", "._*", "__MACOSX", "Icon\r", "Thumbs.db", "ehthumbs.db", "[Dd]esktop.ini", ".directory"),
    *("*:Zone.Identifier", "~$*", ".~lock.*#", ".*.sw[op]", ".git", ".gitignore", ".ipynb_checkpoints", "__pycache__"),
)
"""What file managers, editors and git leave in a folder."""


def is_litter(name: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in _LITTER)


def content_differences(folder: Path, out: Path | None) -> Iterator[str]:
    """Names the missing files and the added ones. `out`, where the reader asked for the rebuilt files, is neither."""
    yield from (f"{name} is missing" for name in _KNOWN if name not in _OPTIONAL and not (folder / name).is_file())
    for path in sorted(folder.iterdir()):
        if (path.name in _KNOWN and path.is_file()) or is_litter(path.name):
            continue
        if out is None or path.resolve() != out.resolve():
            yield f"{path.name} is a {'folder' if path.is_dir() else 'file'} that `publish` does not write"
