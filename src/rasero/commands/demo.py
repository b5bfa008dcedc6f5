"""`demo`: a small real study on the embedded model."""

from importlib.resources import files
from pathlib import Path

from rasero.commands.report import Report
from rasero.commands.run import run
from rasero.core.errors import BadInput
from rasero.core.words import Language, checked_language
from rasero.files.atomic import write_text
from rasero.files.text import read_text
from rasero.lab.opening import Location


def demo(folder: Location = "demo", *, lang: Language = "en", progress: bool = True) -> Report:
    """Puts a tiny model through some of the urban bench. It shows the pipeline, not what models can do."""
    text = files("rasero.commands").joinpath(f"demo.{checked_language(lang)}.toml").read_text("utf-8")
    path = Path(folder) / "study.toml"
    if not path.exists():
        write_text(path, text)
    elif read_text(path) != text:
        raise BadInput(f"{folder} holds another study. Run that with `rasero run`, or give the demo a new folder.")
    return run(folder, progress=progress)
