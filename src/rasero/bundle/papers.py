"""What explains a bundle: its README, data dictionary, citation, licence and rebuild script."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib import metadata

from rasero.bundle.records import dictionary
from rasero.core.records import Json
from rasero.core.version import __version__

_LICENCE_URL = "https://creativecommons.org/licenses/by/4.0/"
_LICENCE = f"""\
The prompts, keys, codes, figures and report in this bundle are licensed under Creative Commons
Attribution 4.0 International (CC BY 4.0): {_LICENCE_URL}

The models' replies are included so that the results can be checked. Their reuse may also be subject to
the terms of the providers that produced them.
"""
_REBUILD = f'''\
"""Checks this bundle and rebuilds its figures, offline, into ../<this folder>-rebuilt.

First install Rasero {__version__} from its source, with this folder's pinned versions:

    pip install -c constraints.txt PATH_TO_RASERO
"""

import subprocess
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
sys.exit(subprocess.call([sys.executable, "-m", "rasero", "verify", str(here), "--out", f"{{here}}-rebuilt"]))
'''


def papers(
    title: str, authors: list[str], seal: str, notices: list[str], date: str, absent: Collection[str] = ()
) -> dict[str, str]:
    """`absent` names the files of the dictionary that this bundle has no use for."""
    files = {name: entry for name, entry in dictionary().items() if name not in absent}
    return {
        "README.md": "\n".join(_readme(title, seal, notices, files)),
        "datapackage.json": json.dumps(_datapackage(title, files, date), ensure_ascii=False, indent=1) + "\n",
        "CITATION.cff": _citation(title, authors, seal, date),
        "LICENSE.txt": _LICENCE,
        "rebuild.py": _REBUILD,
        ".gitattributes": "* -text\n",  # or git would change the line ends on Windows, and with them the checksums
    }


def pinned_versions() -> str:
    return "".join(f"{name}=={version}\n" for name, version in sorted(_installed("rasero", {}).items()))


def _readme(title: str, seal: str, notices: list[str], files: Json) -> Iterator[str]:
    plain_title = re.sub(r"[\\`*_<>\[\]]", r"\\\g<0>", " ".join(title.split()))
    yield f"# {plain_title}\n\nOpen data made with Rasero {__version__}. Start with `report.html`.\n"
    yield "## Checking it\n\nRun `rasero verify .` or `python rebuild.py` in this folder. Neither uses the network.\n"
    yield f"The seal is `{seal}`."
    yield "It is the SHA-256 of the salt in `study.json` and a line break, followed by a line for each row of"
    yield "`items.jsonl`: the JSON list `[id, prompt, key, tags]`, in UTF-8, with sorted keys and no spaces."
    yield "If items were added later, each extended seal under `earlier_seals` in `study.json` is made in the same"
    yield "way, from as many of the first rows as its `items` says.\n"
    yield from ["## Limits\n", *(f"- {notice}" for notice in notices), "\n## Data dictionary"]
    for name, entry in files.items():
        yield f"\n### {name}\n\n{entry['about']}\n"
        yield from (f"- `{field}` ({kind}): {meaning}" for field, (kind, meaning) in entry.get("fields", {}).items())


def _datapackage(title: str, files: Json, date: str) -> Json:
    resources = []
    for name, entry in files.items():
        fields = [
            {"name": f, "type": kind, "description": meaning} for f, (kind, meaning) in entry.get("fields", {}).items()
        ]
        resource = {
            "name": name.replace(".", "-"),
            "path": name,
            "format": name.rpartition(".")[2],
            "description": entry["about"],
        }
        resources.append(resource | ({"schema": {"fields": fields}} if fields else {}))
    licence = {"name": "CC-BY-4.0", "path": _LICENCE_URL}
    return {"name": "rasero-study", "title": title, "created": date, "licenses": [licence], "resources": resources}


def _citation(title: str, authors: list[str], seal: str, date: str) -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)  # a JSON string is a YAML string

    names = "".join(f"  - name: {quoted(name)}\n" for name in authors or ["The authors of this study"])
    return (
        f'cff-version: 1.2.0\nmessage: "If you use these data, please cite them."\ntype: dataset\n'
        f"title: {quoted(title)}\n"
        f'authors:\n{names}date-released: "{date[:10]}"\nlicense: CC-BY-4.0\n'
        f'identifiers:\n  - type: other\n    value: "{seal}"\n    description: "The seal of its prompts and keys"\n'
    )


def _installed(package: str, found: dict[str, str]) -> dict[str, str]:
    """The versions of all that a package needs, extras aside."""
    for requirement in metadata.requires(package) or ():
        name = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
        if name not in found and not re.search(r"extra\s*==", requirement):
            with suppress(metadata.PackageNotFoundError):
                found[name] = metadata.version(name)
                _installed(name, found)
    return found
