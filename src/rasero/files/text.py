"""Bytes to text, for files saved by any editor."""

import codecs
import sys
from pathlib import Path

from rasero.core.errors import BadInput
from rasero.files.code_pages import legacy_text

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
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif path.stat().st_size > MAX_BYTES:
            raise _too_big(path)
        else:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadInput(f"{path}: no such file. Check the name and the folder.") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}. Give a file that you may open.") from None
    if len(data) > MAX_BYTES:
        raise _too_big(path)
    return data


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), source_name(path))


def decoded(data: bytes, source: str) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if not encoding and data[:200].count(0) > len(data[:200]) / 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    if not encoding and 0 in data[:4000]:
        raise _not_text(source)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _is_partly_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise BadInput(f"{source}, line {line}: the encoding is broken or mixed. Save it as UTF-8.") from None
        text = legacy_text(data, source)
    if "\0" in text[:4000]:
        raise _not_text(source)
    return text


def _is_partly_utf8(data: bytes) -> bool:
    """Reading such a file in a one-byte code page would garble it unseen."""
    lossy = data.decode("utf-8", "replace")
    broken = lossy.count("\ufffd")
    return len(lossy) - len(lossy.encode("ascii", "ignore")) - broken >= broken / 2


def _not_text(source: str) -> BadInput:
    return BadInput(f"{source}: this is not a text file. Save it as UTF-8 text.")


def _too_big(path: Path) -> BadInput:
    return BadInput(f"{source_name(path)}: larger than the limit of {MAX_BYTES // 10**6} MB. Split it.")
