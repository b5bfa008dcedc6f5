"""`code precode`: a model codes a pilot, as the subject of an ordinary study in a folder of its own."""

from typing import NamedTuple

from rasero.coding.prompting import codes_from, coding_prompt
from rasero.commands.run import run
from rasero.core.errors import BadInput
from rasero.core.records import Code
from rasero.core.words import Voice
from rasero.files.atomic import write_text
from rasero.files.jsonl import json_text
from rasero.files.writing import write_table
from rasero.lab.desk import at_desk
from rasero.lab.opening import Location, opened
from rasero.study.seal import digest_of


class Precoded(NamedTuple):
    coded: int
    left: int
    """Replies for which the model gave no valid codes. They stay uncoded."""
    faults: list[str]


def code_precode(
    folder: Location, model: str, *, base_url: str | None = None, max_tokens: int = 4000, progress: bool = True
) -> Precoded:
    """Running it again resumes. Review a sample afterwards with `code export --review`."""
    with at_desk(folder) as desk:
        coding, facts = desk.coding, desk.results.facts
        if not coding.accepts_models or coding.round.locked:
            raise BadInput(f"{folder}: a model may pre-code only a pilot wave whose codes are not locked. Use people.")
        replies = {desk.blind_id(model, "code", row.slot): row for row in desk.replies_to_code()}
        questions = [
            {
                "id": id,
                "question": coding_prompt(coding.codebook, desk.masked(replies[id]), Voice(facts["language"])),
                "answer": "NO_COMPUTABLE",
            }
            for id in sorted(replies)
        ]
        subject = {
            "name": "precoder",
            "model": model,
            "base_url": base_url,
            "temperature": 0,
            "max_tokens": max_tokens,
        }
        digest = digest_of([questions, model, max_tokens])
        home = desk.lab.folder / f"precoding-{digest[:8]}"
    settings = "".join(f"{name} = {json_text(value)}\n" for name, value in subject.items() if value is not None)
    write_table(questions, home / "questions.jsonl")
    write_text(home / "study.toml", f'protocol = "bank"\nlanguage = "{facts["language"]}"\n\n[[subjects]]\n{settings}')
    faults = run(home, progress=progress).faults
    with opened(home) as lab:
        read = {slot.item: codes_from(coding.codebook, reply) for slot, reply in lab.store.replies().items()}
    with opened(folder) as lab, lab.store.transaction():
        for id, codes in read.items():
            if codes and not coding.history("model", replies[id].slot, model):
                lab.store.add_code(Code(coding.round.id, model, "model", replies[id].slot, codes, None, digest))
    coded = sum(map(bool, read.values()))
    return Precoded(coded, len(replies) - coded, faults)
