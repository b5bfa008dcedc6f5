"""One reply in the report: its faults and its answer drawn, and the reference answer if it did not pass."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from rasero.core.records import Reply
from rasero.core.words import Voice, Words, joined
from rasero.document import Block, Bullets, Cell, Chart, Quote, Table
from rasero.extension.proofs.errors import explained
from rasero.grading.reasons import Unanswered
from rasero.protocols.certified.answers import Answer
from rasero.protocols.certified.errors import error_note, words_of
from rasero.protocols.certified.judging import first_violations, proof_error
from rasero.protocols.certified.kinds import family_of
from rasero.protocols.certified.problem import CertifiedKey
from rasero.protocols.certified.reading import ImpossibleValue, read_answer


def case_blocks(key: CertifiedKey, reply: Reply, t: Voice) -> Iterator[Block]:
    family = family_of(key["problem"])
    problem = family.read(key["problem"])
    with suppress(Unanswered, ImpossibleValue):
        answer = read_answer(reply)
        broken, error = first_violations(family, problem, answer), proof_error(family, problem, answer)
        faults = [Cell(violation.say(t.language), alert=True) for violation in broken]
        if error:
            faults.append(explained(error_note(error, family.errors), words_of(error.code, family.errors), t))
        if faults:
            yield Bullets(faults)
        drawn = (_with_faults(block, broken, t) for block in family.draw(problem, answer, error, t))
        yield from _titled(t("The subject's answer", "Respuesta del sujeto"), drawn)
        if not faults:
            return
    reference = family.draw(problem, Answer(**key["reference"]), None, t)
    yield from _titled(t("Reference answer", "Respuesta de referencia"), reference)


def _with_faults(block: Block, broken: list[Words], t: Voice) -> Block:
    """Words the solution's faults in a chart's note, which is saved with it."""
    if not (broken and isinstance(block, Chart)):
        return block
    told = t("The solution is not valid: ", "La solución no es válida: ") + joined(broken, "; ").say(t.language)
    return replace(block, note=f"{told}. {block.note}".rstrip())


def _titled(whose: str, blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield replace(block, title=f"{whose} · {block.title}") if isinstance(block, Chart | Table | Quote) else block
