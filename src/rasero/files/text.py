"""Bytes to text, for files saved by any editor."""

import codecs
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from rasero.core.errors import BadInput
from rasero.files.code_pages import code_page

MAX_BYTES = 500_000_000

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]


def source_name(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_bytes(path: Path) -> bytes:
    try:
        if str(path) == "-":
            data = _up_to_the_limit(sys.stdin.buffer)
        elif path.stat().st_size > MAX_BYTES:
            raise too_big(path)
        else:
            with path.open("rb") as file:
                data = _up_to_the_limit(file)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > MAX_BYTES:
        raise too_big(path)
    return data


def _up_to_the_limit(file: BinaryIO) -> bytes:
    """Reads in blocks, since one large read claims all the memory that it asks for."""
    blocks, size = [], 0
    while size <= MAX_BYTES and (block := file.read(1 << 20)):
        blocks.append(block)
        size += len(block)
    return b"".join(blocks)


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), source_name(path))


def decoded(data: bytes, source: str) -> str:
    encoding = declared_encoding(data, source)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or is_partly_utf8([data]):
            raise broken_encoding(source, data.count(b"\n", 0, error.start) + 1) from None
        text = data.decode(code_page(data, source))
    if "\0" in text[:4000]:
        raise not_text(source)
    return text


def declared_encoding(start: bytes, source: str) -> str | None:
    """Gives the encoding that a file's first bytes show, if they show one."""
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if not encoding and start[:200].count(0) > len(start[:200]) / 4:
        encoding = "utf-16-le" if start[1:200:2].count(0) > start[:200:2].count(0) else "utf-16-be"
    if not encoding and 0 in start[:4000]:
        raise not_text(source)
    return encoding


def is_partly_utf8(blocks: Iterable[bytes]) -> bool:
    """Reading such a file in a one-byte code page would garble it unseen."""
    broken = beyond_ascii = 0
    for lossy in codecs.iterdecode(blocks, "utf-8", "replace"):
        broken += lossy.count("\ufffd")
        beyond_ascii += len(lossy) - len(lossy.encode("ascii", "ignore"))
    return beyond_ascii - broken >= broken / 2


def unreadable(path: Path, error: OSError) -> BadInput:
    if isinstance(error, FileNotFoundError):
        return BadInput(f"{path}: no such file. Check the name and the folder.")
    return BadInput(f"{path}: cannot read it: {error.strerror}. Give a file that you may open.")


def broken_encoding(source: str, line: int) -> BadInput:
    return BadInput(f"{source}, line {line}: the encoding is broken or mixed. Save it as UTF-8.")


def not_text(source: str) -> BadInput:
    return BadInput(f"{source}: this is not a text file. Save it as UTF-8 text.")


def too_big(path: Path) -> BadInput:
    return BadInput(f"{source_name(path)}: larger than the limit of {MAX_BYTES // 10**6} MB. Split it.")
