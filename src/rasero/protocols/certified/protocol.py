"""The protocol of certified problems."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from rasero.analysis.results import Results
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json, Reply, Result, Verdict
from rasero.core.words import Language, Voice, Words, joined
from rasero.document import Block
from rasero.extension.family import Level
from rasero.extension.proofs.errors import ErrorWords
from rasero.extension.proofs.protocol import Proved
from rasero.extension.registry import chosen_families, families
from rasero.files.reading import Columns, rows_from
from rasero.files.rows import Row
from rasero.files.settings import Settings
from rasero.protocols.certified.cases import case_blocks
from rasero.protocols.certified.errors import ERRORS
from rasero.protocols.certified.families import FAMILIES
from rasero.protocols.certified.figure_types import CertifiedFigures
from rasero.protocols.certified.given import key_for, problem_in, solved
from rasero.protocols.certified.judging import SCHEME, judge_answer
from rasero.protocols.certified.kinds import family_of, installed
from rasero.protocols.certified.problem import CertifiedKey, CertifiedProblem
from rasero.study.config import Count

_DEFAULT_LEVELS = (1, 2, 3)
_COLUMNS = Columns(["id", "problem"])
_STARTER = """\
[certified]
# With no options: one problem of each family at levels 1, 2 and 3.
# families = ["route", "evacuation", "stations"]
# levels = [1, 2, 3]         # from 1 to 8
# count = 4                  # for each family and level
# files = ["problems.jsonl"]   # your own problems, each with a kind
"""


class CertifiedOptions(Settings):
    families: list[str] = []
    levels: list[Level] = []
    count: Count = 1
    files: list[str] = []


class Certified(Proved[CertifiedOptions, CertifiedFigures]):
    title = Words("Certified problems", "Problemas certificados")
    Options = CertifiedOptions
    scheme = SCHEME

    @classmethod
    def starter(cls, language: Language) -> dict[str, str]:
        return {"study.toml": _STARTER}

    def sources(self) -> list[Path]:
        return [self.folder / name for name in self.options.files]

    def items(self, seed: int) -> Iterator[Item]:
        options = self.options
        for path in self.sources():
            for number, row in enumerate(rows_from(path, _COLUMNS), start=1):
                with row.blamed():
                    item = self._given_item(row, number)
                yield item
        if options.files and not (options.families or options.levels):
            return
        for family in self._families():
            for level in sorted(set(options.levels)) or _DEFAULT_LEVELS:
                yield from family.items(seed, level, options.count, self.study.language)

    def _given_item(self, row: Row, number: int) -> Item:
        if (given := problem_in(row)) is None:
            raise BadInput('the problem has no kind, as in "kind": "route". For tasks, use the protocol scheduling.')
        family, answer = family_of(given), solved(given)
        key = CertifiedKey(problem=given, optimum=answer.value, reference=answer._asdict())
        prompt = family.prompt(family.read(given)).say(self.study.language)
        return Item(str(row.cells.get("id", number)), prompt, dict(key))

    def _families(self) -> list[CertifiedProblem[Any]]:
        chosen = []
        for family in chosen_families(self.options.families, "certified") or FAMILIES:
            if not isinstance(family, CertifiedProblem):
                raise BadInput(f"{family.name} is not a certified problem. Use its own protocol.")
            chosen.append(family)
        return chosen

    def sample(self, seed: int, level: int | None, count: int | None) -> Iterable[Item]:
        levels = _DEFAULT_LEVELS if level is None else (level,)
        cells = [(family, at) for at in levels for family in FAMILIES]
        for number in range(count or len(cells)):
            index, position = divmod(number, len(cells))
            family, at = cells[position]
            yield family.item(seed, at, index, self.study.language)

    def recomputed(self, item: Item, seed: int) -> Json | None:
        given = item.key["problem"]
        family = family_of(given)
        if "family" in item.tags:
            return family.regenerated(item, seed, self.study.language, ("problem", "optimum"))
        return {"optimum": family.optimum(family.read(given))}

    def amended_key(self, item: Item, truth: str | None, tolerance: str | None) -> Json:
        raise BadInput(
            f"{item.id} has no key that an erratum could mend: its optimum is computed from the problem. "
            "If the problem is wrong, mend it and plan again."
        )

    def key_in(self, row: Row, language: Language) -> Json | None:
        given = problem_in(row) if row.given("problem") else None
        return None if given is None else dict(key_for(given))

    def judge(self, item: Item, reply: Reply) -> Verdict:
        return judge_answer(cast(CertifiedKey, item.key), reply)

    def label(self, name: str, t: Voice) -> str:
        if name == "solution_valid":
            return t("Valid solution", "Solución válida")
        family = families().get(name)
        return family.title.say(t.language) if isinstance(family, CertifiedProblem) else super().label(name, t)

    def errors(self, items: Iterable[Item] | None = None) -> Mapping[str, ErrorWords]:
        kinds = None if items is None else {item.key["problem"]["kind"] for item in items}
        errors = dict(ERRORS)
        for family in installed():
            for code, words in family.errors.items() if kinds is None or family.kind in kinds else ():
                if code in errors and errors[code] != words:
                    # Two problems give one code different meanings, so both are told.
                    own = joined([family.title, words.meaning], ": ")
                    errors[code] = errors[code]._replace(meaning=joined([errors[code].meaning, own]))
                else:
                    errors[code] = words
        return errors

    def limits(self, results: Results, t: Voice) -> list[str]:
        return [
            t(
                "A proof counts only if it has the form that the prompt asks for; a sound argument in prose is a "
                "partial.",
                "Una demostración solo cuenta si tiene la forma que pide el enunciado; un argumento correcto en "
                "prosa es un parcial.",
            )
        ]

    def illustrate(self, result: Result, t: Voice) -> list[Block]:
        return list(case_blocks(cast(CertifiedKey, result.item.key), result.reply, t))
