"""The tables of the hypotheses: their verdicts, and the tests behind them."""

from collections.abc import Iterator

from rasero.core.words import Voice
from rasero.document import Block, Cell, Table
from rasero.protocols.frames.figure_types import (
    HypothesisTests,
    WaveFigures,
)
from rasero.protocols.frames.view.labels import label, qualified


def hypothesis_blocks(figures: WaveFigures, t: Voice) -> Iterator[Block]:
    rows: list[list[Cell | str]] = [
        [Cell(name, aside=label(name, t)), label(hypothesis["verdict"], t), hypothesis["reason"][t.language]]
        for name, hypothesis in figures["hypotheses"].items()
    ]
    note = t(
        "Each is tested at 5%. The conclusions concern these models and these wordings, not providers or framing in "
        "general.",
        "Cada una se contrasta al 5 %. Las conclusiones atañen a estos modelos y a estas redacciones, no a los "
        "proveedores ni al encuadre en general.",
    )
    yield Table(
        t("Verdicts", "Veredictos"),
        [t("Hypothesis", "Hipótesis"), t("Verdict", "Veredicto"), t("Reason", "Motivo")],
        rows,
        note,
        prose=True,
    )
    if tests := list(_test_rows(figures["tests"], t)):
        title = qualified(t("The tests behind them", "Las pruebas en que se basan"), figures, t)
        yield Table(
            title, [t("Hypothesis", "Hipótesis"), t("Test", "Prueba"), t("Result", "Resultado")], tests, prose=True
        )


def _test_rows(tests: HypothesisTests, t: Voice) -> Iterator[list[str]]:
    if (h1 := tests.get("H1")) and h1["F"] is not None:
        freedom = "; ".join(map(t.number, h1["df"]))
        yield [
            "H1",
            t("The models differ", "Los modelos difieren"),
            f"F({freedom}) = {t.number(h1['F'])}; p: {t.p_value(h1['p'])}",
        ]
        ratio = f"{t('ratio', 'razón')} {t.number(h1['ratio'])}; p: {t.p_value(h1['p_ratio'])}"
        yield ["H1", t("By more than single runs do", "Más que las ejecuciones sueltas"), ratio]
    claims = tests["H2"]["claims"] if "H2" in tests else {}
    for name, claim in claims.items():
        what, frame = (label(part, t) for part in name.split("/"))
        yield [
            "H2",
            f"{what} ({frame.lower()})",
            f"p: {t.p_value(claim['p'])}; {t('opposite', 'contraria')}: {t.p_value(claim['p_reversed'])}",
        ]
    if h3 := tests.get("H3"):
        for rule, test in (("RECL ≥ 2", h3), ("RECL ≥ 1", h3["sensitivity"])):
            drawn = [f"{name} (p: {t.p_value(test['p'][name])})" for name in test["subset"]]
            cases = [f"{name} ({hits}/{n})" for name, (hits, n) in test["counterexamples"].items()]
            yield [
                "H3",
                t(f"Compassion draws {rule}", f"La compasión provoca {rule}"),
                ", ".join(drawn) or t("none detected", "no se detecta"),
            ]
            yield [
                "H3",
                t(f"{rule} under scepticism", f"{rule} con el escepticismo"),
                ", ".join(cases) or t("absent", "ausente"),
            ]
