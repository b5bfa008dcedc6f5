"""The base of protocols whose key is a value, checked against a reply's final line."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from rasero.analysis.accuracy import Scoring
from rasero.analysis.formats import is_ambiguous, rule_of
from rasero.core.errors import BadInput, some
from rasero.core.records import Item, Json, Reply, Result, Slot, Verdict
from rasero.core.shelved import whole
from rasero.core.words import Voice
from rasero.extension.family import is_judged_by_family
from rasero.extension.protocol import OptionsT
from rasero.extension.registry import judging_family
from rasero.extension.scored import Scored
from rasero.extension.written_keys import for_grader, foreign_fields, undeclared
from rasero.grading.finding.formats import is_found_by, outrank, rules_asked
from rasero.grading.grader import checked_key, grade
from rasero.grading.keys import GradedKey, is_route
from rasero.grading.kinds import kind_of
from rasero.grading.sameness import same_answer
from rasero.reporting.keys import tolerance_text, truth_text

_WITHDRAWN = "NO_COMPUTABLE"


class Graded(Scored[OptionsT]):
    """A protocol whose keys are `GradedKey`s. It also takes items from families that judge their own."""

    def marker(self) -> str | None:
        """Gives the text that the study's prompts ask replies to put before their answer, such as `A:`."""
        return None

    @property
    def _marker(self) -> str | None:
        """A plug-in may keep something of its own under the name `marker`."""
        return self.marker() if callable(self.marker) else None

    def plan_notes(self, items: Sequence[Item]) -> list[str]:
        graded = (item for item in items if not is_judged_by_family(item))
        foreign = dict.fromkeys(f"{name} = {item.key[name]!r}" for item in graded for name in foreign_fields(item.key))
        notes = [f"The grader cannot use these fields of the keys, and ignores them: {some(foreign, 3)}."]
        return [*(notes if foreign else []), *super().plan_notes(items)]

    def judge(self, item: Item, reply: Reply) -> Verdict:
        if not (is_judged_by_family(item) and self.is_scored(item)):
            return self._graded(for_grader(item.key), reply)
        family = judging_family(item)
        verdict = family.verdict(item, reply)
        counted = dict.fromkeys((self.right, "incorrect", "no_answer", "not_applicable"))
        if verdict.outcome not in counted:
            raise BadInput(
                f"{family.name} judged a reply to {item.id} as {verdict.outcome!r}, which the {self.study.protocol} "
                f"protocol cannot count. Its judge must give one of: {', '.join(counted)}."
            )
        return verdict

    def _graded(self, key: GradedKey, reply: Reply) -> Verdict:
        try:
            return grade(key, reply, self.study.language, self._marker)
        except BadInput:  # a plug-in's `kind` or `choices` that does not fit its truth means something else
            return grade(undeclared(key), reply, self.study.language, self._marker)

    @property
    def _scoring(self) -> Scoring:
        return super()._scoring._replace(follows_format=self._follows_format, same_answer=self._same_answer)

    def _same_answer(self, one: Result, other: Result) -> bool:
        """A plug-in's judge has no rule for equal values, so its answers are the same only as written."""
        if is_judged_by_family(one.item) or not (rule_of(one) and rule_of(other)):
            return (one.verdict.outcome, one.verdict.extracted) == (other.verdict.outcome, other.verdict.extracted)
        return same_answer(for_grader(one.item.key), one.verdict, other.verdict, self.study.language)

    @cached_property
    def _followed(self) -> dict[Slot, tuple[Result, bool | None]]:
        return {}

    def _follows_format(self, result: Result) -> bool | None:
        """Looks at each result once, though both the figures and the page ask."""
        seen, followed = self._followed.get(slot := result.slot, (None, None))
        if seen is not result:
            followed = self._is_as_asked(result)
            self._followed[slot] = result, followed
        return followed

    def _is_as_asked(self, result: Result) -> bool | None:
        if is_judged_by_family(result.item):
            return None
        asked = rules_asked(result.item.prompt, self._marker)
        if not asked:
            return None
        if result.verdict.outcome in ("no_answer", "not_applicable"):
            return False
        rule = rule_of(result)
        if rule in asked:
            return True
        if rule and outrank(asked, rule) and not self._may_give_way(result.item):
            return False  # had one of them matched, it would have decided
        return is_found_by(asked, whole(result.reply), self._marker)

    def _may_give_way(self, item: Item) -> bool:
        return kind_of(for_grader(item.key), self.study.language).gives_way

    def facets(self, result: Result) -> Json:
        found = {
            "found_by": rule_of(result),
            "followed": self._follows_format(result),
            "ambiguous": is_ambiguous(result) or None,
        }
        return super().facets(result) | {name: value for name, value in found.items() if value is not None}

    def is_scored(self, item: Item) -> bool:
        if is_judged_by_family(item) and "truth" not in item.key:
            return True
        return item.key["truth"] is not None

    def amended_key(self, item: Item, truth: str | None, tolerance: str | None) -> Json:
        if is_judged_by_family(item):
            if truth != _WITHDRAWN or tolerance:
                raise BadInput(f"{item.id} is judged by its family. It can only be withdrawn, with {_WITHDRAWN}.")
            return item.key | {"truth": None}
        if not {"truth", "tolerance"} <= item.key.keys():  # the plug-in has its own judge
            return super().amended_key(item, truth, tolerance)
        key = for_grader(item.key)
        new = key["truth"] if truth is None else None if truth == _WITHDRAWN else truth
        if isinstance(key["truth"], list) and isinstance(new, str):
            new = [element.strip() for element in new.split(";" if ";" in new else ",")]
        if is_route(key) and new is not None:
            raise BadInput(f"{item.id} is checked against its graph. It can only be withdrawn, with {_WITHDRAWN}.")
        kind, choices = self._declared_kind(key), key.get("choices")
        mended = checked_key(new, tolerance or key["tolerance"], kind=kind, choices=choices)
        foreign = {name: item.key[name] for name in foreign_fields(item.key)}
        return {**item.key, **mended, **foreign}

    def _declared_kind(self, key: GradedKey) -> str | None:
        """Gives the kind if the truth does not show it, as with a set. Any other may change with the truth."""
        kind = key.get("kind")
        if key["truth"] is not None and kind == kind_of(undeclared(key), self.study.language).name:
            return None
        return kind

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        if is_judged_by_family(item):
            return super().shown_key(item, t)
        key = cast(GradedKey, item.key)
        has_truth = key["truth"] is not None
        shown = [
            (t("Key", "Clave"), truth_text(key["truth"], t) if has_truth else None),
            (t("Tolerance", "Tolerancia"), tolerance_text(key["tolerance"], t) if has_truth else None),
            (t("Derivation", "Derivación"), key.get("derivation")),
            (t("Known flaws", "Defectos conocidos"), key.get("flaws")),
        ]
        return [(name, text) for name, text in shown if text]
