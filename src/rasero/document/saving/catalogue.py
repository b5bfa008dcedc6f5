"""The files of a page's tables and charts. The page's buttons and `--figures` both give these."""

import gzip
import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rasero.core.words import Voice
from rasero.document.blocks import Block, Chart, Section, Table
from rasero.document.saving.csv_table import csv_text
from rasero.document.saving.latex_table import latex_text
from rasero.document.saving.svg_chart import svg_text

_LONGEST_PIECE = 48


class Case(NamedTuple):
    """The drawings and tables of one reply."""

    subject: str
    item: str
    attempt: int
    blocks: Iterable[Block]


class Catalogue:
    """Gives each block a name for its files. It knows a block by identity, so no two cases may share one."""

    def __init__(self, sections: Iterable[Section], t: Voice, cases: Iterable[Case] = ()) -> None:
        self._t = t
        self._blocks: dict[tuple[str, type], Table | Chart] = {}
        self._stems: dict[int, str] = {}
        for section in sections:
            self._add(section.blocks, _slug(section.id))
        for subject, item, attempt, blocks in cases:
            whose = f"{subject}, {item}, {t('attempt', 'intento')} {attempt}."
            self._add(blocks, f"cases/{_slug(subject)}_{_slug(item)}_{attempt}", whose)

    def stem_of(self, block: Table | Chart) -> str:
        """Gives the path of a block's files, less the extension."""
        return self._stems[id(block)]

    def files(self) -> Iterator[tuple[str, str]]:
        """Gives each file's path and text."""
        for (stem, _), block in self._blocks.items():
            if isinstance(block, Chart):
                yield f"{stem}.svg", svg_text(block)
            else:
                yield f"{stem}.csv", csv_text(block, self._t)
                yield f"{stem}.tex", latex_text(block, stem.replace("_", "-"), self._t)

    def packed(self) -> str:
        """Gives the files for a page to carry, as gzipped JSON in hexadecimal, which no search mistakes for words."""
        # Files of a kind are alike, so they shrink more side by side.
        by_kind = dict(sorted(self.files(), key=lambda file: file[0][-3:]))
        return gzip.compress(json.dumps(by_kind, ensure_ascii=False).encode("utf-8", "replace"), 6, mtime=0).hex()

    def _add(self, blocks: Iterable[Block], prefix: str, whose: str = "") -> None:
        for block in blocks:
            if isinstance(block, Table | Chart):
                stem = first_choice = f"{prefix}_{_slug(block.title)}"
                number = 1
                while (stem, type(block)) in self._blocks:
                    number += 1
                    stem = f"{first_choice}_{number}"
                self._blocks[stem, type(block)] = replace(block, note=f"{whose} {block.note}".strip())
                self._stems[id(block)] = stem


class Page(NamedTuple):
    html: Iterator[str]
    catalogue: Catalogue


def _slug(text: str) -> str:
    """Keeps lower-case ASCII letters and digits. Where that loses words, a digest keeps names apart."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    slug = "-".join(re.findall("[a-z0-9]+", letters))
    if slug and len(slug) <= _LONGEST_PIECE and not any(c.isalnum() and not c.isascii() for c in letters):
        return slug
    digest = hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:6]
    return f"{slug[: _LONGEST_PIECE - 7].rstrip('-')}-{digest}".lstrip("-")
