"""One reply in the report: its faults and its answer drawn, and the reference answer if it did not pass."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from rasero.core.records import Reply
from rasero.core.words import Voice
from rasero.document import Block, Bullets, Cell, Chart, Quote, Table
from rasero.extension.proofs.checks import fault_note
from rasero.grading.reasons import Unanswered
from rasero.protocols.certified.answers import Answer
from rasero.protocols.certified.judging import first_violations, proof_error
from rasero.protocols.certified.kinds import family_of
from rasero.protocols.certified.problem import CertifiedKey
from rasero.protocols.certified.reading import ImpossibleValue, read_answer


def case_blocks(key: CertifiedKey, reply: Reply, t: Voice) -> Iterator[Block]:
    family = family_of(key["problem"])
    problem = family.read(key["problem"])
    with suppress(Unanswered, ImpossibleValue):
        answer = read_answer(reply)
        faults, error = first_violations(family, problem, answer), proof_error(family, problem, answer)
        faults += [fault_note(error.code, error.path, error.text)] if error else []
        if faults:
            yield Bullets([Cell(fault.say(t.language), alert=True) for fault in faults])
        yield from _titled(t("The subject's answer", "Respuesta del sujeto"), family.draw(problem, answer, error, t))
        if not faults:
            return
    reference = family.draw(problem, Answer(**key["reference"]), None, t)
    yield from _titled(t("Reference answer", "Respuesta de referencia"), reference)


def _titled(whose: str, blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield replace(block, title=f"{whose} · {block.title}") if isinstance(block, Chart | Table | Quote) else block
