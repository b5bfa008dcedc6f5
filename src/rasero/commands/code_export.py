"""`code export`: packets for the coders."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rasero.coding.blinding import GUESSED, REVIEWED, Task, balanced_sample
from rasero.coding.codebook import Codebook
from rasero.coding.guessing import guessing_codebook
from rasero.coding.masking.suspects import Suspect, suspects_in
from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.progress import tracked
from rasero.core.records import Result
from rasero.files.writing import write_table
from rasero.lab.desk import Desk, at_desk
from rasero.lab.handouts import Medium, checked_coder, write_packet
from rasero.lab.opening import Location

SUSPECTS_FILE = "masking-suspects.csv"


class _Packets(NamedTuple):
    paths: list[Path]
    round: int


class Packets(_Packets):
    """What `code_export` wrote. It unpacks as `paths, round`."""

    suspects: Sequence[Suspect] = ()
    """What still looks like a name, for the person who checks. Keep it from the coders."""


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
        rows, seed = desk.replies_to_code(), desk.results.facts["seed"]

        def written(task: Task, codebook: Codebook, rows: Sequence[Result]) -> Packets:
            paths = [write_packet(desk, name, task, codebook, rows, Path(out), format) for name in names]
            return Packets(paths, desk.coding.round.id)

        if guess:
            return written("guess", _guessing(desk, names), balanced_sample(rows, GUESSED, Draws(seed, "guess")))
        if review:
            rows = balanced_sample(rows, REVIEWED, Draws(seed, "review"))
        _write_masking_check(desk)
        packets = written("code", desk.coding.codebook, rows)
        packets.suspects = _suspects(desk, names, rows)
        _write_suspects(desk, packets.suspects)
        return packets


def _guessing(desk: Desk, names: Sequence[str]) -> Codebook:
    for name in names:
        if not desk.coding.has_coder("person", name):
            raise BadInput(f"the guesses name the models, so they come after coding. Import {name}'s codes first.")
    if not (codebook := guessing_codebook(desk.coding.wanted, desk.coding.guessed_tags)):
        raise BadInput("there is nothing to guess with one subject and nothing else hidden. Leave out --guess.")
    return codebook


def _write_masking_check(desk: Desk) -> None:
    """For someone who is not coding. It unblinds, so it stays in the study's folder."""
    wanted = tracked(desk.coding.wanted, "Masking", len(desk.coding.wanted))
    rows = (row.slot._asdict() | {"original": row.reply.response, "masked": desk.masked(row)} for row in wanted)
    write_table(rows, desk.lab.folder / "masking-check.csv")


def _suspects(desk: Desk, coders: Sequence[str], rows: Sequence[Result]) -> list[Suspect]:
    found: list[Suspect] = []
    for row in tracked(rows, "Looking for names"):
        ids = {coder: desk.blind_id(coder, "code", row.slot) for coder in coders}
        found += [Suspect(word, context, ids) for word, context in suspects_in(desk.masked(row), desk.mask)]
    # By blind id within a word, so that the order does not tell whose reply it is.
    return sorted(found, key=lambda suspect: (suspect.word.casefold(), suspect.ids[coders[0]]))


def _write_suspects(desk: Desk, suspects: Sequence[Suspect]) -> None:
    """It stays in the study's folder, away from the coders. An earlier export's list goes."""
    path = desk.lab.folder / SUSPECTS_FILE
    path.unlink(missing_ok=True)
    rows = [
        {"word": word, "context": context} | {f"id for {coder}": id for coder, id in ids.items()}
        for word, context, ids in suspects
    ]
    if rows:
        write_table(rows, path)
