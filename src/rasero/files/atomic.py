"""Write a file whole or not at all."""

from collections.abc import Iterable
from pathlib import Path

from rasero.core.errors import BadInput, RaseroError
from rasero.files.scratch import scratch_in


def write_text(path: Path, text: str | Iterable[str]) -> None:
    write_bytes(path, (part.encode("utf-8", "replace") for part in ([text] if isinstance(text, str) else text)))


def write_bytes(path: Path, parts: Iterable[bytes]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch_in(path.parent) as scratch:
            draft = scratch / "draft"
            with draft.open("wb") as file:
                file.writelines(parts)
            draft.replace(path)
    except (FileExistsError, NotADirectoryError, IsADirectoryError):
        raise BadInput(f"{path}: a file or folder of that name is in the way. Choose another.") from None
    except OSError as error:
        raise RaseroError(
            f"{path}: cannot write it: {error.strerror}. Check the disk, and close any program that has it open."
        ) from None
