"""The base of protocols whose key is a value, checked against a reply's final line."""

from rasero.core.errors import BadInput
from rasero.core.records import Item, Json, Reply, Verdict
from rasero.core.words import Voice
from rasero.extension.protocol import OptionsT
from rasero.extension.scored import Scored
from rasero.grading.grader import checked_key, grade


class Graded(Scored[OptionsT]):
    def judge(self, item: Item, reply: Reply) -> Verdict:
        return grade(item.key, reply)

    def is_scored(self, item: Item) -> bool:
        return item.key["truth"] is not None

    def amended_key(self, item: Item, truth: str | None, tolerance: str | None) -> Json:
        new = item.key["truth"] if truth is None else None if truth == "NO_COMPUTABLE" else truth
        if isinstance(item.key["truth"], list) and isinstance(new, str):
            new = [element.strip() for element in new.split(";" if ";" in new else ",")]
        if "streets" in item.key and new is not None:
            raise BadInput(f"{item.id} is checked against its graph. It can only be withdrawn, with NO_COMPUTABLE.")
        return item.key | checked_key(new, tolerance or item.key["tolerance"])

    def shown_key(self, item: Item, t: Voice) -> list[tuple[str, str]]:
        truth = item.key["truth"]
        shown = [
            (t("Key", "Clave"), ", ".join(truth) if isinstance(truth, list) else truth),
            (t("Tolerance", "Tolerancia"), item.key["tolerance"] if truth is not None else None),
            (t("Derivation", "Derivación"), item.key.get("derivation")),
            (t("Known flaws", "Defectos conocidos"), item.key.get("flaws")),
        ]
        return [(name, text) for name, text in shown if text]
