"""A real pdflatex, on an article that loads no package."""

import re
import shutil
import subprocess

import pytest


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def compiled(folder, tables, options=""):
    """Gives the text of the pages. Fails on an error, a lost character, or anything too wide or too tall."""
    source = rf"\documentclass[{options}]{{article}}\begin{{document}}" + "\n" + "".join(tables) + r"\end{document}"
    (folder / "paper.tex").write_text(source, "utf-8")
    done = subprocess.run([program("pdflatex"), "-interaction=batchmode", "paper"], cwd=folder, capture_output=True)
    log = (folder / "paper.log").read_text("utf-8", "replace")
    faults = re.findall(r"^(?:!|Overfull|Missing character|.*Float too large).*", log, re.MULTILINE)
    assert not faults, faults
    assert done.returncode == 0
    reading = [program("pdftotext"), "-layout", "paper.pdf", "-"]
    return subprocess.run(reading, cwd=folder, capture_output=True, encoding="utf-8", check=True).stdout
