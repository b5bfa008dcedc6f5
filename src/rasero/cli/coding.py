"""The `code` commands. Their docstrings are their help."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

import rasero
from rasero.cli.output import say_json, say_table, tell

app = App(name="code", help="Blind coding by people.")

Medium = Literal["html", "xlsx", "csv"]
File = Annotated[Path, Parameter(allow_leading_hyphen=True)]
_WORDS_SHOWN = 20


@app.command
def export(
    folder: Path, /, *, coders: str, out: Path, format: Medium = "html", review: bool = False, guess: bool = False
) -> None:
    """Write a page, or a sheet, of masked replies for each coder, and list what still looks like a name.

    Args:
        coders: Names with commas between them, as in A,B.
        review: Only the seeded 20% sample, to review a model's codes.
        guess: After coding, ask for the model and frame of a 10% sample.
    """
    packets = rasero.code_export(folder, coders, out, format=format, review=review, guess=guess)
    tell(*(f"Wrote {path}, for round {packets.round}." for path in packets.paths))
    if not guess:
        tell(*_about_suspects(packets, folder))
        tell(f"Someone who is not coding should read {folder / 'masking-check.csv'}.")


def _about_suspects(packets: "rasero.Packets", folder: Path) -> Iterator[str]:
    from rasero.commands.code_export import SUSPECTS_FILE

    if not packets.suspects:
        return
    counts = Counter(suspect.word for suspect in packets.suspects)
    examples = {suspect.word: suspect for suspect in reversed(packets.suspects)}
    yield "These words still look like names. Keep this list from the coders:"
    for word, count in counts.most_common(_WORDS_SHOWN):
        coder, id = next(iter(examples[word].ids.items()))
        others = f" and {count - 1} more" if count > 1 else ""
        yield f"  {word}, in {coder}'s reply {id}{others}: {examples[word].context}"
    if len(counts) > _WORDS_SHOWN:
        yield f"  … and {len(counts) - _WORDS_SHOWN} more."
    yield f"The whole list is in {folder / SUSPECTS_FILE}."
    yield f'To hide a name, add it to mask = ["…"] at the top of {folder / "study.toml"}, and export again.'


@app.command(name="import")
def import_codes(folder: Path, file: File, /, *more: Path, model: bool = False) -> int:
    """Store a coder's file, or a table with coder, subject, item, attempt and a column per field.

    Args:
        more: Further files, each stored whole or not at all.
        model: These codes were made by a model, not a person.
    """
    from rasero.coding.account import summary

    status = 0
    for path in (file, *more):
        try:
            done = rasero.code_import(folder, path, model=model)
        except rasero.BadInput as error:
            tell(f"Error: {error}")
            status = 2
            continue
        imported = f"imported the codes of {done.added} replies into round {done.round}"
        tell(f"{path}: {imported}. It has {summary(done.rows)}.", *done.warnings)
    return status


@app.command
def agree(folder: Path, /, *, json: bool = False) -> None:
    """Show how well the coders agree."""
    agreement = rasero.code_agree(folder)
    tell(*agreement.warnings)
    if json:
        return say_json([agreement.figures])
    for table in agreement.tables:
        say_table(table, titled=True)


@app.command
def lock(folder: Path, /) -> None:
    """Freeze the coders' codes."""
    rasero.code_lock(folder)
    tell("The codes are locked.")


@app.command
def adjudicate(folder: Path, /, *, coder: str, out: Path, format: Medium = "html") -> None:
    """Lock the codes, and give a third person only the disagreements."""
    path = rasero.code_adjudicate(folder, coder, out, format=format)
    tell(f"The codes are locked. {f'Wrote {path}' if path else 'There is no disagreement to adjudicate.'}")


@app.command
def precode(folder: Path, /, *, model: str, base_url: str | None = None, max_tokens: int = 4000) -> int:
    """Have a model pre-code a pilot. Its figures are labelled model-assisted.

    Args:
        model: As provider:model.
    """
    coded, left, faults = rasero.code_precode(folder, model, base_url=base_url, max_tokens=max_tokens)
    tell(*faults, f"The model coded {coded} replies and left {left}. Next: rasero code export {folder} --review …")
    return 1 if faults else 0
