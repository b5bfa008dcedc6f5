"""The manual's examples run. A block whose first line is `# path` is a file; `sh` and `python` blocks are run."""

import re
import runpy
import shlex
import subprocess
import sys
import tomllib

import pytest
from support.mock import completion
from support.studies import ROOT, cli

from rasero.study.config import Costs, Subject

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
QUOTING = {"banks", "coding", "costs", "expressions", "finding", "grading", "keys", "models", "study"}
"""On these pages, each line of a `text` block was printed by the `sh` block before it. `…` stands for any text."""


def lines_not_printed(quoted, printed):
    printed = printed.replace("\N{NO-BREAK SPACE}", " ")
    patterns = {line: ".*".join(map(re.escape, line.split("…"))) for line in quoted.splitlines()}
    return [line for line, pattern in patterns.items() if not re.search(f"^{pattern}$", printed, re.MULTILINE)]


@pytest.mark.parametrize(
    "path", [p for p in PAGES if re.search("```(sh|python)", p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(path, tmp_path, mock):
    mock.answer = lambda seen: completion("Final answer: 200", model="some-model")
    printed = ""
    for kind, text in BLOCK.findall(path.read_text("utf-8").replace("http://127.0.0.1:8000", mock.url)):
        if kind == "sh":
            printed = ""
            for program, *arguments in map(shlex.split, text.splitlines()):
                done = cli(*arguments, cwd=tmp_path, env={"OPENAI_API_KEY": ""})
                assert (program, done.returncode) == ("rasero", 0), done.stderr
                printed += done.stdout + done.stderr
        elif kind == "text" and path.stem in QUOTING:
            assert lines_not_printed(text, printed) == []
        elif kind == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True)
        elif kind not in ("console", "text") and text.startswith("# "):
            name, _, content = text.partition("\n")
            file = tmp_path / name.removeprefix("# ")
            file.parent.mkdir(exist_ok=True)
            file.write_text(content, "utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", BLOCK.sub("", path.read_text("utf-8"))):
        linked = path.parent / target if target else path
        assert linked.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md", "docs/extending.md"])
def test_the_source_files_named_exist(page):
    named = re.findall(r"`([\w./-]+(?:/|\.py|/\w+\.toml))`", (ROOT / page).read_text("utf-8"))
    assert named
    assert [path for path in named if not (ROOT / path).exists() and not (ROOT / "src/rasero" / path).exists()] == []


def test_the_architecture_page_shows_the_layers_that_are_enforced():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    [layers] = [contract["layers"] for contract in contracts if contract["name"] == "Layers"]
    shown = []
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for number, packages in re.findall(r"^\| (\d+ )?\| (`.*?) \|", page, re.MULTILINE):
        if number:
            shown.append(set())
        shown[-1].update(re.findall(r"`(\w+)", packages))
    assert shown == [set(layer.split(" | ")) for layer in layers if layer != "__main__"]


def test_every_setting_is_documented():
    for page, settings in (("models.md", Subject), ("costs.md", Costs)):
        words = re.findall(r"\w+", (ROOT / "docs" / page).read_text("utf-8"))
        assert set(settings.model_fields) <= set(words)


def test_the_gallery_is_what_the_registry_gives():
    """If not, run: python scripts/gallery.py"""
    for name, text in runpy.run_path(ROOT / "scripts/gallery.py")["gallery"]().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text
