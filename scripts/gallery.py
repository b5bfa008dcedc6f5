"""Write docs/gallery.md and its pictures from the registry: python scripts/gallery.py"""

import re
import textwrap
from pathlib import Path

from rasero.analysis.results import grouped
from rasero.core.words import Voice
from rasero.document import Chart
from rasero.extension.family import LEVELS
from rasero.files.jsonl import json_text
from rasero.protocols.certified.answers import Answer
from rasero.protocols.certified.families import FAMILIES as CERTIFIED
from rasero.protocols.scheduling.families import FAMILIES
from rasero.protocols.scheduling.problem import problem_from
from rasero.protocols.scheduling.prompt import statement
from rasero.protocols.urban.theory import all_theories

DOCS = Path(__file__).resolve().parent.parent / "docs"
SEED = 2

OPENING = """\
# Gallery of the theories

<!-- Written by scripts/gallery.py. Edit the theory's own file, not this one. -->

Each entry has the idea, its formula, a reference, the size of its items at each level, and exercises at level 1 that
can be worked on paper. Open a fold for the Spanish version or for the answer.

For a class, `rasero items urban/zipf-rank --level 1 --count 30 --seed 7 --lang es` gives each student a different
exercise. The same command with `--keys` is the answer sheet.
"""


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def folded(title, text):
    return f"<details><summary>{title}</summary>\n\n{quoted(text)}\n\n</details>"


def quoted(text):
    return "\n".join(f"    {line}".rstrip() for line in wrapped(text))


def wrapped(text):
    return [part for line in text.split("\n") for part in textwrap.wrap(line, 100) or [""]]


def exercise(family):
    english, spanish = (family.item(SEED, 1, 0, language) for language in ("en", "es"))
    answer = f"{english.key['truth']} ({english.key['tolerance']})\n" if english.key["truth"] else ""
    # The last paragraph only asks a model for its final line.
    prompts = [item.prompt.rpartition("\n\n")[0] for item in (english, spanish)]
    yield f"**Exercise** from `{family.name}`:"
    yield quoted(prompts[0])
    yield folded("En español", prompts[1])
    yield folded("Answer", answer + english.key["derivation"])


def sizes_table(families):
    rows = [["Family", "Unit", *(f"L{level}" for level in LEVELS)], ["---"] * (2 + len(LEVELS))]
    for family in families:
        if sizes := family.level_sizes:
            rows.append([f"`{family.name}`", sizes.unit.en, *map(str, sizes.by_level)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def entry(theory, files):
    yield f"### {theory.title.en}"
    yield theory.idea
    families = ", ".join(f"`{family.name}` ({family.tags.get('type', 'no key')})" for family in theory.families)
    yield "\n".join(
        [
            f"- Formula: `{theory.formula}`",
            f"- {'Author' if theory.part == 'tasks' else 'Reference'}: {theory.reference}",
            f"- Classic items: {', '.join(classic.name for classic in theory.classics)}",
            f"- Families: {families}",
        ]
    )
    yield sizes_table(theory.families)
    if theory.picture:
        caption, files[f"pictures/{theory.name}.svg"] = theory.picture()
        yield f"![{caption}](pictures/{theory.name}.svg)\n\n{caption}"
    for same_type in grouped(theory.families, lambda family: family.tags.get("type", "")).values():
        yield from exercise(same_type[0])


def certified_entry(family, files):
    key = family.item(SEED, 1, 0).key
    problem = family.read(key["problem"])
    statement = family.statement(problem)
    yield f"### Certified {family.title.en.lower()}"
    yield f"**Exercise** from `{family.name}`:"
    yield quoted(statement.en)
    yield folded("What to hand in", family.instructions.en)
    yield folded("En español", family.prompt(problem).es)
    yield folded("Answer", json_text(key["reference"]))
    for block in family.draw(problem, Answer(**key["reference"]), None, Voice("en")):
        if isinstance(block, Chart):
            path = f"pictures/certified-{family.kind}.svg"
            files[path] = block.svg
            picture = f"![{block.title}]({path})\n\n{block.note}"
            yield f"<details><summary>The answer, drawn</summary>\n\n{picture}\n\n</details>"
            break


def gallery():
    """The text of each file, by its path under docs/."""
    files, parts = {}, [OPENING.rstrip()]
    parts.append(" · ".join(f"[{t.title.en}](#{anchor(t.title.en)})" for t in all_theories()))
    for part, heading in (("questions", "## The thirteen theories"), ("tasks", "## The six tasks")):
        parts += [heading, *(text for theory in all_theories() if theory.part == part for text in entry(theory, files))]
    parts += [
        "## Scheduling",
        "Find the shortest schedule, and prove it. [The battery's page](scheduling.md) has the rules.",
    ]
    for family in FAMILIES:
        key = family.item(SEED, 1, 0).key
        parts += [f"**Exercise** from `{family.name}`:", quoted(statement(problem_from(key["problem"])).en)]
        parts.append(folded("Answer", json_text(key["reference"])))
    parts += [
        "## Certified problems",
        "Find the best value, a solution and a proof. [Their page](certified.md) has the rules.",
        *(text for family in CERTIFIED for text in certified_entry(family, files)),
    ]
    return files | {"gallery.md": "\n\n".join(parts) + "\n"}


if __name__ == "__main__":
    for name, text in gallery().items():
        (DOCS / name).parent.mkdir(exist_ok=True)
        (DOCS / name).write_text(text, "utf-8", newline="\n")
