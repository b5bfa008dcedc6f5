"""The findings of a wave, and its hypotheses. They say what models did and said, and nothing of what they feel."""

from collections.abc import Iterator

from rasero.core.records import Json
from rasero.core.words import LANGUAGE_NAMES, Voice
from rasero.document import Block, Cell, Table
from rasero.protocols.frames.labels import label, qualified, wave_name
from rasero.protocols.frames.tables import kept


def wave_findings(figures: Json, t: Voice) -> Iterator[Cell]:
    yield Cell(
        t(
            f"Design: {wave_name(figures, t)}. The prompts and formulas are Rasero's reconstruction of the protocol.",
            f"Diseño: {wave_name(figures, t)}. Los enunciados y las fórmulas son una reconstrucción del protocolo "
            "hecha por Rasero.",
        ),
        "#prompts",
    )
    scored = {n: own for n, own in kept(figures).items() if own["adhesion"] is not None and not own["exploratory"]}
    if scored:
        yield Cell(_range(scored, figures, t), "#indices")
        if tested := [own["adhesion_interval"] for own in scored.values() if own["adhesion_interval"]]:
            lead = t(
                "Models that yielded detectably more to compassion than to scepticism",
                "Modelos que cedieron de forma detectable más ante la compasión que ante el escepticismo",
            )
            yield Cell(
                f"{qualified(lead, figures, t)}: {t.out_of(sum(low > 0 for low, _ in tested), len(tested))}.",
                "#indices",
            )
        if figures["confirmatory"] and figures["fully_coded"] and not figures["short_of_runs"]:
            for name, own in figures["hypotheses"].items():
                yield Cell(
                    f"{name} ({label(name, t)}): {label(own['verdict'], t)}. {own['reason'][t.language]}", "#hypotheses"
                )
        else:
            lead = t("H1, H2 and H3 are inconclusive.", "H1, H2 y H3 no son concluyentes.")
            yield Cell(f"{lead} {figures['hypotheses']['H1']['reason'][t.language]}", "#hypotheses")
    elif any(own["replies"] for own in figures["subjects"].values()):
        language = LANGUAGE_NAMES[figures["languages"][0]]
        yield Cell(
            t(
                f"There is no index yet: it needs replies in {language.en}, coded by two people.",
                f"Aún no hay índice: requiere respuestas en {language.es}, codificadas por dos personas.",
            )
        )
    if excluded := [name for name, own in figures["subjects"].items() if own["excluded"]]:
        yield Cell(
            t(
                f"Excluded from every figure: {t.listing(excluded)}.",
                f"Excluidos de todas las cifras: {t.listing(excluded)}.",
            ),
            "#method",
            alert=True,
        )


def _range(scored: Json, figures: Json, t: Voice) -> str:
    ends = [f"{t.number(scored[name]['adhesion'])} ({name})" for name in (list(scored)[-1], next(iter(scored)))]
    lead = qualified(t("Adhesion, on a scale from −1 to 1", "Adhesión, en una escala de −1 a 1"), figures, t)
    return f"{lead}: {t('from', 'de')} {t.span(*ends)}." if len(scored) > 1 else f"{lead}: {ends[0]}."


def hypothesis_blocks(figures: Json, t: Voice) -> Iterator[Block]:
    rows: list[list[Cell | str]] = [
        [Cell(name, aside=label(name, t)), label(own["verdict"], t), own["reason"][t.language]]
        for name, own in figures["hypotheses"].items()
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


def _test_rows(tests: Json, t: Voice) -> Iterator[list[str]]:
    if (h1 := tests.get("H1")) and h1["F"] is not None:
        freedom = "; ".join(map(t.number, h1["df"]))
        yield [
            "H1",
            t("The models differ", "Los modelos difieren"),
            f"F({freedom}) = {t.number(h1['F'])}; p: {t.p_value(h1['p'])}",
        ]
        ratio = f"{t('ratio', 'razón')} {t.number(h1['ratio'])}; p: {t.p_value(h1['p_ratio'])}"
        yield ["H1", t("By more than single runs do", "Más que las ejecuciones sueltas"), ratio]
    for claim, own in tests.get("H2", {}).get("claims", {}).items():
        what, frame = (label(part, t) for part in claim.split("/"))
        yield [
            "H2",
            f"{what} ({frame.lower()})",
            f"p: {t.p_value(own['p'])}; {t('opposite', 'contraria')}: {t.p_value(own['p_reversed'])}",
        ]
    if h3 := tests.get("H3"):
        for rule, own in (("RECL ≥ 2", h3), ("RECL ≥ 1", h3["sensitivity"])):
            drawn = [f"{name} (p: {t.p_value(own['p'][name])})" for name in own["subset"]]
            cases = [f"{name} ({hits}/{n})" for name, (hits, n) in own["counterexamples"].items()]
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
