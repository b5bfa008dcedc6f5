"""A user's text file, read a line at a time and as often as needed, so that its size costs no memory."""

import codecs
import io
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from rasero.files.code_pages import code_page, telling_lines
from rasero.files.text import broken_encoding, declared_encoding, is_partly_utf8, not_text, unreadable

_BLOCK = 1 << 20
_START = 200_000
_OPENING_FENCE = re.compile(r"\s*+```\w*+ *+\n")


@contextmanager
def rereadable(path: Path) -> Iterator[IO[bytes]]:
    """Opens a file. What can be read only once, such as standard input, is copied to a temporary one."""
    with ExitStack() as files:
        try:
            file: IO[bytes] = sys.stdin.buffer if str(path) == "-" else files.enter_context(path.open("rb"))
        except OSError as error:
            raise unreadable(path, error) from None
        if str(path) == "-" or not file.seekable():
            copy = files.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            file = copy
        yield file


class TextLines:
    """Every kind of line end becomes \\n, and the code fence around a table copied from a chat is dropped.

    Iterating starts again from the top, so two passes cannot be interleaved.
    """

    def __init__(self, file: IO[bytes], source: str) -> None:
        self._file = file
        self._encoding = self._checked_encoding(source)
        with self._text(self._encoding) as text:
            start = text.read(_START)
        if "\0" in start[:4000]:
            raise not_text(source)
        self._fence = self._fence_around(start)
        self.start = self._unfenced_start() if self._fence else start
        """Enough of the text to tell its format by."""

    def __iter__(self) -> Iterator[str]:
        opening, closing = self._fence or (0, None)
        with self._text(self._encoding) as text:
            for number, line in enumerate(islice(text, closing), start=1):
                yield line if number > opening else "\n"

    @contextmanager
    def _text(self, encoding: str) -> Iterator[io.TextIOWrapper]:
        self._file.seek(0)
        text = io.TextIOWrapper(self._file, encoding, newline=None)
        try:
            yield text
        finally:
            if not self._file.closed:
                text.detach()  # or it would close the file

    def _blocks(self) -> Iterator[bytes]:
        self._file.seek(0)
        return iter(partial(self._file.read, _BLOCK), b"")

    def _checked_encoding(self, source: str) -> str:
        declared = declared_encoding(next(self._blocks(), b""), source)
        decoder, line = codecs.getincrementaldecoder(declared or "utf-8")(), 1
        try:
            for block in self._blocks():
                line += decoder.decode(block).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            if declared or is_partly_utf8(self._blocks()):
                raise broken_encoding(source, line + error.object.count(b"\n", 0, error.start)) from None
            with self._text("latin-1") as text:
                return code_page(telling_lines(text), source)
        return declared or "utf-8"

    def _fence_around(self, start: str) -> tuple[int, int] | None:
        """Gives the lines that end with the opening fence, and those before the closing one, as two counts."""
        if not (opening := _OPENING_FENCE.match(start)):
            return None
        before, last = 0, ""
        with self._text(self._encoding) as text:
            for count, line in enumerate(text):
                if not line.isspace():
                    before, last = count, line
        opened = opening[0].count("\n")
        return (opened, before) if last.rstrip() == "```" and before >= opened else None

    def _unfenced_start(self) -> str:
        start = io.StringIO()
        for line in self:
            start.write(line)
            if start.tell() >= _START:
                break
        return start.getvalue()[:_START]
