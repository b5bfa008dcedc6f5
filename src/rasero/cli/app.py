"""The commands. Their docstrings are their help."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

import rasero
from rasero.cli import coding, importing
from rasero.cli.coding import File
from rasero.cli.output import say, say_json, say_report, tell

app = App(
    name="rasero",
    help="Experiments on language models in which no model judges a model.",
    version=rasero.__version__,
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    suppress_keyboard_interrupt=False,
)
app.command(coding.app)

Language = Literal["en", "es"]


@app.command
def demo(folder: Path = Path("demo"), /, *, lang: Language = "en") -> int:
    """Run a small real experiment: how many digits can two tiny models add?"""
    tell("The first run downloads two models, 993 MB in all.")
    status = say_report(rasero.demo(folder, lang=lang))
    tell(
        "Tiny models say nothing of what larger ones can do. To add one, follow the comment at the end of "
        f"{folder / 'study.toml'}, then: rasero run {folder}"
    )
    return status


@app.command
def init(folder: Path, /, *, protocol: str, lang: Language = "en") -> None:
    """Start a study: write a commented study.toml.

    Args:
        protocol: urban, scheduling, certified, frames, bank, or one that a package adds.
    """
    tell(f"Wrote {rasero.init(folder, protocol, lang=lang)}. Add subjects to it, then: rasero run {folder}")


@app.command
def plan(folder: Path, /, *, extend: bool = False, json: bool = False) -> None:
    """Seal the items and keys; show the calls pending and their cost. Calls nothing.

    Args:
        extend: Add new items to a study that has replies, under a second seal.
    """
    from dataclasses import asdict

    made = rasero.plan(folder, extend=extend)
    if json:
        return say_json([asdict(made)])
    say(f"Seal: {made.seal}", f"{made.items} items, {made.slots} slots, {sum(made.pending.values())} calls pending.")
    for name, calls in made.pending.items():
        band = made.cost[name]
        cost = f"{band['low']:.3g} to {band['high']:.3g} USD, estimated" if band else "cost unknown: no price is set"
        say(f"  {name}: {calls} calls" + (f", {cost}" if calls else ""))
    say(*made.notes, *(f"Conflict: {conflict}" for conflict in made.conflicts))


@app.command
def run(
    folder: Path,
    /,
    *,
    retry_timeouts: bool = False,
    budget: float | None = None,
    fail_under: float | None = None,
    json: bool = False,
) -> int:
    """Collect what is missing, judge it, and write the report. Running it again resumes.

    Args:
        retry_timeouts: Also repeat the calls that passed their time limit.
        budget: Stop before the study passes this many US dollars.
        fail_under: Exit 1 if a subject's accuracy is below this share, such as 0.8, or its replies are missing.
        json: Print the figures as JSON.
    """
    return say_report(rasero.run(folder, retry_timeouts=retry_timeouts, budget=budget, fail_under=fail_under), json)


@app.command
def doctor(folder: Path, /) -> int:
    """Make one tiny call to each subject, and say what works."""
    found = rasero.doctor(folder)
    for diagnosis in found:
        say(f"{diagnosis['subject']}: {'works' if diagnosis['works'] else 'FAILS'}: {diagnosis['detail']}")
        say(*(f"  {warning}" for warning in diagnosis["warnings"]))
    return 0 if all(diagnosis["works"] for diagnosis in found) else 1


app.command(importing.paste)
app.command(importing.import_replies, name="import")
app.command(importing.retract)


@app.command
def report(
    folder: Path,
    /,
    *,
    json: bool = False,
    lang: Language | None = None,
    beside: tuple[Path, ...] = (),
    fail_under: float | None = None,
    figures: Path | None = None,
) -> int:
    """Judge the stored replies again and write report.html.

    Args:
        json: Print the figures as JSON.
        lang: The report's language, if not the study's.
        beside: Another study, such as another wave, to set beside this one.
        fail_under: Exit 1 if a subject's accuracy is below this share, such as 0.8, or its replies are missing.
        figures: A folder in which to write every chart as SVG and PDF, and every table as CSV and LaTeX.
    """
    written = rasero.report(folder, lang=lang, beside=beside, fail_under=fail_under, figures=figures)
    return say_report(written, json, figures=figures)


@app.command
def compare(
    a: Path,
    b: Path,
    /,
    *,
    pair: tuple[str, ...] = (),
    out: Path | None = None,
    lang: Language | None = None,
    fail_if_worse: bool = False,
    figures: Path | None = None,
    json: bool = False,
) -> int:
    """Show what changed from one study or bundle to another. Nothing in either is changed.

    Args:
        pair: A subject of A and one of B, as old=new. The rest pair by name.
        out: The file for the page, if not comparison.html in the current folder.
        lang: The page's language, if not A's.
        fail_if_worse: Exit 1 on a detectable drop in accuracy, or if replies are missing.
        figures: A folder in which to write every chart as SVG and PDF, and every table as CSV and LaTeX.
        json: Print the figures as JSON.
    """
    from rasero.cli.comparing import pairs_in, usual_page

    path = out or usual_page(a, b)
    compared = rasero.compare(
        a, b, pair=pairs_in(pair), out=path, lang=lang, fail_if_worse=fail_if_worse, figures=figures
    )
    return say_report(compared, json, "Page", figures)


@app.command
def export(
    folder: Path,
    /,
    *,
    format: Literal["jsonl", "csv", "xlsx"] | None = None,
    out: File = Path("-"),
    codes: bool = False,
) -> None:
    """Write one row per planned reply, as JSON Lines on standard output unless told otherwise.

    Args:
        codes: Write instead each coder's own codes and notes, and the rulings. These rows are not blind.
    """
    from rasero.commands.export import write_export

    tell(*write_export(folder, out, format, codes))


@app.command
def raw(folder: Path, /, *, subject: str | None = None, item: str | None = None, attempt: int | None = None) -> None:
    """Print each call's request and raw response, as JSON Lines."""
    say_json(rasero.raw(folder, subject=subject, item=item, attempt=attempt))


@app.command
def items(
    name: str | None = None,
    /,
    *,
    count: int | None = None,
    seed: int | None = None,
    level: int | None = None,
    lang: Language = "en",
    keys: bool = False,
    study: Path | None = None,
    text: bool = False,
    list: bool = False,
) -> None:
    """Print the items of a protocol, a family or a sealed study, as JSON Lines.

    Args:
        name: A protocol or a family. With --study, an item's id or the start of it.
        seed: Left out, a new one is drawn.
        level: From 1 to 8. Some families end at 5.
        keys: Add the keys.
        study: A study's folder.
        text: Print plain prompts, to copy into a chat.
        list: Print the names of the generating families.
    """
    if list:
        return say(*rasero.families())
    if text and keys:
        raise rasero.BadInput("--text prints prompts for a chat, so it shows no keys. Leave out --text or --keys.")
    found = rasero.items(name, count=count, seed=seed, level=level, lang=lang, keys=keys, study=study)
    if text:
        return importing.say_prompts(found)
    say_json(found)


@app.command
def check(file: File, /) -> int:
    """Judge JSON Lines with no study: response, and truth with tolerance, or item, or problem."""
    verdicts = rasero.check(file)
    say_json(verdicts)
    if not verdicts:
        tell("There are no rows to judge. Check that it is the right file, and whole.")
    faults = [f"{verdict['id']}: {verdict['fault']}" for verdict in verdicts if verdict.get("fault")]
    tell(*faults)
    return 1 if faults else 0


@app.command
def solve(file: File, /, *, workers: int | None = None) -> None:
    """Solve problems exactly: JSON Lines of scheduling or certified problems, or an .stg file.

    A scheduling problem has id, workers, tasks and precedences. A certified one has a kind, such as route.

    Args:
        workers: For problems that do not say, such as an .stg file.
    """
    solved = rasero.solve(file, workers=workers)
    say_json(solved)
    if unproven := sum(row["optimum"] is None for row in solved):
        tell(f'For {unproven} problems only bounds were proven. The extra "cpsat", if not installed, may settle them.')


@app.command
def publish(folder: Path, out: Path, /) -> None:
    """Write the open-data bundle. It reveals the seed and every key."""
    path, digest, warnings = rasero.publish(folder, out)
    tell(*warnings, f"Wrote {path}. To pin it, post the digest of its SHA256SUMS: {digest}")


@app.command
def verify(bundle: Path, /, *, seal: str | None = None, out: Path | None = None) -> int:
    """Check a bundle offline: its checksums, seal, keys, verdicts and figures.

    Args:
        seal: A seal that was posted beforehand.
        out: A folder for the rebuilt figures and report.
    """
    differences, regraded, notes = rasero.verify(bundle, seal=seal, out=out)
    say(*notes, *(f"Regraded: {change}" for change in regraded), *(f"Differs: {what}" for what in differences))
    say(f"The bundle does not hold. Differences: {len(differences)}." if differences else "The bundle holds.")
    return 1 if differences else 0


@app.command
def erratum(
    folder: Path,
    item: str,
    /,
    *,
    reason: str,
    truth: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    tolerance: str | None = None,
) -> None:
    """Mend a sealed key. The report shows the change and its reason.

    Args:
        truth: The right answer, or NO_COMPUTABLE to withdraw the item.
    """
    key = rasero.erratum(folder, item, reason=reason, truth=truth, tolerance=tolerance)
    state = f"{key['truth']}, {key.get('tolerance')}" if key.get("truth") else "withdrawn"
    tell(f"The key of {item} is now {state}. Next: rasero report {folder}")
