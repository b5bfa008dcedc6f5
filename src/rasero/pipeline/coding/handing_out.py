"""`code export` and `code adjudicate`: packets for the coders."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from rasero.coding.blinding import GUESSED, REVIEWED, Task, balanced_sample, blind_id, guessing_codebook, token
from rasero.coding.codebook import Codebook
from rasero.coding.packets import Packet
from rasero.core.draws import Draws
from rasero.core.errors import BadInput, clip
from rasero.core.records import Json, Result, Role
from rasero.files.atomic import write_text
from rasero.files.writing import write_table
from rasero.pipeline.coding.desk import Desk, at_desk
from rasero.pipeline.lab import Location

Medium = Literal["html", "xlsx", "csv"]
ROLES: dict[Task, Role] = {"code": "person", "adjudicate": "adjudicator", "guess": "guess"}


class Packets(NamedTuple):
    paths: list[Path]
    round: int


def code_export(
    folder: Location,
    coders: str | Sequence[str],
    out: Location,
    *,
    format: Medium = "html",
    review: bool = False,
    guess: bool = False,
) -> Packets:
    """A packet for each coder. `review` gives the seeded 20% sample, and `guess` the check on the blinding."""
    names = [checked_coder(name) for name in (coders.split(",") if isinstance(coders, str) else coders)]
    if not names or len({name.casefold() for name in names}) < len(names):
        raise BadInput("name each coder once, as in --coders A,B.")
    with at_desk(folder) as desk:
        rows, codebook = desk.replies_to_code(), desk.coding.codebook
        if guess:
            codebook = _guessing(desk, names)
        if guess or review:
            draws = Draws(desk.results.facts["seed"], "guess" if guess else "review")
            rows = balanced_sample(rows, GUESSED if guess else REVIEWED, draws)
        if not guess:
            _write_masking_check(desk)
        paths = [_write(desk, name, "guess" if guess else "code", codebook, rows, Path(out), format) for name in names]
        return Packets(paths, desk.coding.round.id)


def code_adjudicate(folder: Location, coder: str, out: Location, *, format: Medium = "html") -> Path | None:
    """Locks the codes, and writes a third person's packet of the disagreements. None if there are none."""
    name = checked_coder(coder)
    with at_desk(folder) as desk:
        coding = desk.coding
        desk.require_two_people()
        if name.casefold() in map(str.casefold, coding.coders("person")):
            raise BadInput(f"{name} is one of the coders. Name a third person.")
        desk.lab.store.lock_round(coding.round.id, name)
        rows = [row for row in coding.wanted if coding.disputed(row.slot)]
        return _write(desk, name, "adjudicate", coding.codebook, rows, Path(out), format) if rows else None


def code_lock(folder: Location) -> None:
    """From now on, no code of this round can change."""
    with at_desk(folder) as desk:
        if not (desk.coding.accepts_models and desk.coding.coders("model") and desk.coding.coders("person")):
            desk.require_two_people()
        desk.lab.store.lock_round(desk.coding.round.id, None)


def checked_coder(name: str) -> str:
    if not re.fullmatch(r"\w[\w .'-]{0,59}", name.strip()):
        raise BadInput(f"{clip(name)!r} cannot be a coder's name. Use letters, digits, spaces and hyphens.")
    return name.strip()


def _guessing(desk: Desk, names: Sequence[str]) -> Codebook:
    for name in names:
        if name.casefold() not in map(str.casefold, desk.coding.coders("person")):
            raise BadInput(f"the guesses name the models, so they come after coding. Import {name}'s codes first.")
    if not (codebook := guessing_codebook(desk.coding.wanted)):
        raise BadInput("there is nothing to guess with one subject and no frames. Leave out --guess.")
    return codebook


def _write(
    desk: Desk, coder: str, task: Task, codebook: Codebook, rows: Sequence[Result], out: Path, format: Medium
) -> Path:
    facts = desk.results.facts
    replies = sorted((_blinded(desk, coder, task, row) for row in rows), key=lambda reply: reply["id"])
    packet = Packet(coder, task, token(facts["salt"], "study"), facts["language"], codebook, replies)
    path = out / f"{coder}{'' if task == 'code' else f'.{task}'}.{format}"
    if format == "html":
        write_text(path, packet.page())
    elif path.exists():
        raise BadInput(f"{path} already exists, and may hold someone's work. Move it, or choose another --out.")
    else:
        write_table(packet.sheet(), path, furnish=packet.furnish)
    return path


def _blinded(desk: Desk, coder: str, task: Task, row: Result) -> Json:
    coding = desk.coding
    earlier = coding.latest(ROLES[task], row.slot).get(coder)
    reply = {
        "id": blind_id(desk.results.facts["salt"], coding.round.id, coder, task, row.slot),
        "text": desk.masked(row),
        "context": desk.lab.protocol.coding_context(row.item),
        "codes": earlier.codes if earlier else {},
        "note": earlier.note if earlier else None,
    }
    if task != "adjudicate":
        return reply
    people = coding.given("person", row.slot)
    # Sorted, so that the order does not tell which coder said what.
    disputed = {f.name: sorted(c[f.name] for c in people if f.name in c) for f in coding.disputed(row.slot)}
    needed = {name for field in coding.disputed(row.slot) for name in field.only_if}
    return reply | {"disputed": disputed, "agreed": {n: v for n, v in coding.agreed(row.slot).items() if n in needed}}


def _write_masking_check(desk: Desk) -> None:
    """For someone who is not coding. It unblinds, so it stays in the study's folder."""
    rows = [
        row.slot._asdict() | {"original": row.reply.response, "masked": desk.masked(row)} for row in desk.coding.wanted
    ]
    write_table(rows, desk.lab.folder / "masking-check.csv")
