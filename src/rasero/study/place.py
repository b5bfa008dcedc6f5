"""Where an open file is, even after its folder has been renamed or moved."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from rasero.core.errors import RaseroError


class Place:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._identity = file.stat()
        # Windows cannot open a folder, but neither does it move or delete an open file.
        self._folder = None if sys.platform == "win32" else os.open(file.parent, os.O_RDONLY)

    def close(self) -> None:
        if self._folder is not None:
            os.close(self._folder)
            self._folder = None

    def has_its_file(self) -> bool:
        """False once the file is deleted, replaced or taken out of its folder. A move to another disk deletes it."""
        return self._folder is None or self._is_the_file(self._file.name, self._folder)

    def has_moved(self) -> bool:
        return self._folder is not None and not self._is_the_file(self._file)

    def folder(self) -> Path:
        """The folder's path at this moment."""
        if self._folder is None or not self.has_moved():
            return self._file.parent
        with suppress(OSError):
            if self._is_the_file((folder := _path_of(self._folder)) / self._file.name):
                return folder
        raise RaseroError(f"{self._file} was moved or deleted while in use. Run the command again where it is now.")

    def _is_the_file(self, path: Path | str, within: int | None = None) -> bool:
        try:
            return os.path.samestat(os.stat(path, dir_fd=within), self._identity)
        except (FileNotFoundError, NotADirectoryError):
            return False


def _path_of(descriptor: int) -> Path:
    if sys.platform == "darwin":
        import fcntl

        return Path(os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0")))
    return Path(f"/proc/self/fd/{descriptor}").readlink()
