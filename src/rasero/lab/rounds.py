"""Each codebook has its round of coding. The figures rest on one round, and the others stay on record."""

from rasero.coding.codebook import read_codebook
from rasero.core.errors import BadInput
from rasero.core.records import Json, Round
from rasero.lab.opening import Lab


def shown_round(lab: Lab) -> Round | None:
    rounds, chosen = lab.store.rounds(), lab.facts().get("round")
    return next((round for round in rounds if round.id == chosen), rounds[-1] if rounds else None)


def current_codebook(lab: Lab) -> Json:
    in_folder = lab.folder / "codebook.toml"
    # A study that has begun with the protocol's codebook keeps it, however a later release words it.
    if not in_folder.exists() and (round := shown_round(lab)):
        return round.codebook
    if not (path := in_folder if in_folder.exists() else lab.protocol.codebook()):
        raise BadInput(f"{in_folder}: no such file, and this protocol has no codebook of its own. Write one.")
    codebook = read_codebook(path)
    lab.protocol.check_codebook(codebook)
    return codebook.model_dump(exclude_defaults=True)


def round_of(lab: Lab, codebook: Json) -> Round | None:
    """The names to mask change no code, so they start no round.

    In release 0.1.0 they did. Of rounds that differ only in them, this is the latest with the nearest names.
    """
    no_mask: Json = {"mask": []}
    names = set(codebook.get("mask", []))
    rounds = [round for round in reversed(lab.store.rounds()) if round.codebook | no_mask == codebook | no_mask]
    return min(
        rounds,
        key=lambda round: (round.codebook != codebook, len(names ^ set(round.codebook.get("mask", [])))),
        default=None,
    )


def round_to_show(lab: Lab) -> tuple[Round | None, list[str]]:
    """The round of the study's codebook once it has codes, so that an edit alone never empties a report.

    It comes with a warning if it is not the round of the codebook in the folder.
    """
    coded, shown = {code.round for code in lab.store.codes()}, shown_round(lab)
    if not coded or not shown:
        return None, []
    try:
        round = round_of(lab, current_codebook(lab))
    except BadInput as error:
        return shown, [f"The figures rest on round {shown.id} of the coding. {error}"]
    if round and round.id in coded:
        return round, []
    return shown, [
        f"codebook.toml has changed, which starts a new round of coding. Until that has codes, the figures rest on "
        f"round {shown.id}. To go on with round {shown.id}, undo the change."
    ]


def record_round(lab: Lab) -> None:
    """Stores which round the figures rest on, so that they still do if the codebook is edited."""
    round, _ = round_to_show(lab)
    if round and round.id != lab.store.facts().get("round"):
        lab.store.set_facts({"round": round.id})
