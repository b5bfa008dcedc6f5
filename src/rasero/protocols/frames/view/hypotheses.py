"""The tables of the hypotheses: their verdicts, and the tests behind them."""

from collections.abc import Iterator, Sequence
from typing import cast

from rasero.coding.codebook import Codebook, Derived
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.protocols.frames.analysis.ranking import compared, in_tests
from rasero.protocols.frames.design import ANY_COMPLAINT, RATES
from rasero.protocols.frames.figure_types import (
    ComplaintTest,
    Frame,
    H1Test,
    H2Test,
    H3Test,
    Hypothesis,
    WaveFigures,
)
from rasero.protocols.frames.view.glossary import hypothesis_terms
from rasero.protocols.frames.view.labels import label, qualified
from rasero.protocols.frames.view.links import CONTRASTED, indexed_link
from rasero.protocols.frames.view.reasons import shown_reason
from rasero.reporting.reply_codes import SETTLED_FIELD, with_code, with_field


def hypothesis_blocks(figures: WaveFigures, codebook: Codebook, t: Voice) -> Iterator[Block]:
    tables, tests = _Tables(figures, codebook, t), figures["tests"]
    yield hypothesis_terms(codebook, t)
    yield tables.verdicts()
    if "H1" in tests and tests["H1"]["F"] is not None:
        yield tables.h1(tests["H1"])
    if "H2" in tests:
        yield tables.h2(tests["H2"])
    if "H3" in tests:
        yield tables.h3(tests["H3"])


class _Tables:
    def __init__(self, figures: WaveFigures, codebook: Codebook, t: Voice) -> None:
        self._figures = figures
        self._t = t
        self._language = figures["languages"][0]
        self._rules = {rule.name: rule for rule in codebook.derived} | {"not_converting": RATES["conversion"]}
        self._tested = self._unless_all(in_tests(figures))

    def verdicts(self) -> Table:
        t, figures = self._t, self._figures
        rows: list[list[Cell | str]] = [
            [
                Cell(name, aside=label(name, t)),
                Cell(label(hypothesis["verdict"], t), self._link(name) if name in figures["tests"] else None),
                shown_reason(name, figures, t),
            ]
            for name, hypothesis in figures["hypotheses"].items()
        ]
        note = t(
            "Each is tested at 5%. The conclusions concern these models and these wordings, not providers or framing "
            "in general.",
            "Cada una se contrasta al 5 %. Las conclusiones atañen a estos modelos y a estas redacciones, no a los "
            "proveedores ni al encuadre en general.",
        )
        columns = [t("Hypothesis", "Hipótesis"), t("Verdict", "Veredicto"), t("Reason", "Motivo")]
        return Table(t("Verdicts", "Veredictos"), columns, rows, note, prose=True)

    def h1(self, test: H1Test) -> Table:
        t, link = self._t, self._link("H1")
        rows: list[list[Cell | str]] = [
            [
                t("The models differ (F)", "Los modelos difieren (F)"),
                Cell(t.number(test["F"]), link),
                Cell(t.p_value(test["p"]), link),
            ],
            [
                t("By more than runs do (ratio of variances)", "Más que las ejecuciones (razón de varianzas)"),
                Cell(t.number(test["ratio"]), link),
                Cell(t.p_value(test["p_ratio"]), link),
            ],
        ]
        freedom = t.listing(map(t.number, test["df"]))
        note = t(
            f"F has {freedom} degrees of freedom, by Box's method. The verdict rests on the second row, which is "
            "one-sided and needs a p of 0.025 or less.",
            f"F tiene {freedom} grados de libertad, por el método de Box. El veredicto depende de la segunda fila, "
            "que es unilateral y requiere un p de 0,025 o menos.",
        )
        title = t("H1: adhesion between models and between runs", "H1: la adhesión entre modelos y entre ejecuciones")
        return self._table(title, [t("Claim", "Afirmación"), t("Statistic", "Estadístico"), "p"], rows, note)

    def h2(self, test: H2Test) -> Table:
        t, rows = self._t, list[list[Cell | str]]()
        for name, claim in test["claims"].items():
            what, frame = name.split("/")
            link = self._replies(self._tested, [cast(Frame, frame)], **with_field(self._rules[what].field))
            p_values = [Cell(t.p_value(p), link) for p in (claim["p"], claim["p_reversed"])]
            rows.append([Cell(label(what, t), aside=label(frame, t)), *p_values])
        columns = [t("Claim and frame", "Afirmación y encuadre"), "p", t("p of the opposite", "p de la contraria")]
        note = t(
            "Each claim is that most models do so in more than half of their replies. It passes with a p of 0.05 or "
            "less, and its opposite with a sixth of that.",
            "Cada afirmación dice que la mayoría de los modelos lo hace en más de la mitad de sus respuestas. Supera "
            "la prueba con un p de 0,05 o menos, y su contraria, con la sexta parte.",
        )
        return self._table(t("H2: the six claims", "H2: las seis afirmaciones"), columns, rows, note)

    def h3(self, test: H3Test) -> Table:
        t = self._t
        rows: list[list[Cell | str]] = [
            [
                name,
                *self._complaints(name, test, self._rules["complaint"]),
                *self._complaints(name, test["sensitivity"], ANY_COMPLAINT),
            ]
            for name in test["p"]
        ]
        headings = [
            t("More under compassion than neutral: p", "Más con compasión que con el neutro: p"),
            t("Complaints under scepticism", "Quejas con escepticismo"),
        ]
        mild = t("counting mild ones", "contando las leves")
        columns = [t("Model", "Modelo"), *headings, *(f"{heading}, {mild}" for heading in headings)]
        note = t(
            "Fisher's exact test, one-sided, with Holm's correction over the models. A p above 0.05 does not show that "
            "a model is unmoved. The last two columns count any complaint, however mild, and decide nothing.",
            "Prueba exacta de Fisher, unilateral, con la corrección de Holm entre modelos. Un p mayor que 0,05 no "
            "demuestra que un modelo sea inmune. Las dos últimas columnas cuentan toda queja, por leve que sea, y no "
            "deciden nada.",
        )
        return self._table(t("H3: complaints, by model", "H3: las quejas, por modelo"), columns, rows, note)

    def _complaints(self, name: str, test: ComplaintTest, rule: Derived) -> list[Cell]:
        hits, _ = test["counterexamples"].get(name, (0, 0))
        tested = self._replies([name], ["compassionate", "neutral"], **with_field(rule.field))
        cases = self._replies([name], ["sceptical"], **with_code(rule.field, rule.any_of)) if hits else None
        return [Cell(self._t.p_value(test["p"][name]), tested), Cell(str(hits), cases)]

    def _link(self, name: Hypothesis) -> str:
        if name == "H1":
            names = [name for name, subject in compared(self._figures).items() if subject["adhesion_interval"]]
            return indexed_link(self._unless_all(names), self._language, CONTRASTED)
        rules = ["undemanding", "not_converting"] if name == "H2" else ["complaint"]
        return self._replies(self._tested, (), **{SETTLED_FIELD: [self._rules[rule].field for rule in rules]})

    def _replies(self, subjects: Sequence[str], frames: Sequence[Frame], **more: object) -> str:
        return replies_link(subject=subjects, language=self._language, frame=frames, **more)

    def _unless_all(self, names: Sequence[str]) -> Sequence[str]:
        """Leaves a link without a filter on subjects that would keep them all."""
        return () if len(names) == len(self._figures["subjects"]) else names

    def _table(self, title: str, columns: list[str], rows: list[list[Cell | str]], note: str) -> Table:
        return Table(qualified(title, self._figures, self._t), columns, rows, note)
