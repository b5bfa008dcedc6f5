"""Why each hypothesis is supported, contradicted or inconclusive, in a sentence."""

from rasero.analysis.stats.paired import ALPHA
from rasero.core.words import LANGUAGES, Voice, Words
from rasero.protocols.frames.analysis.conclusions import Decision
from rasero.protocols.frames.figure_types import (
    H1Test,
    H2Test,
    H3Test,
    Hypothesis,
    HypothesisTests,
    Obstacle,
    WaveFigures,
    WaveStatus,
)
from rasero.protocols.frames.view.labels import field_name


def reason_for(name: Hypothesis, decision: Decision, status: WaveStatus, tests: HypothesisTests) -> Words:
    """Words the reason that the figures carry. Published bundles hold this text, and verify against it."""
    return Words(*(_reason(name, decision, status, tests, Voice(language)) for language in LANGUAGES))


def shown_reason(name: Hypothesis, figures: WaveFigures, t: Voice) -> str:
    """Words the same reason for the page, where fields go by their meaning."""
    found = figures["hypotheses"][name]
    doubtful, blocking = (
        [field_name(field, t) for field in fields] for fields in (found["doubtful"], found["blocking"])
    )
    decision = Decision(found["verdict"], found["obstacle"], doubtful, blocking)
    return _reason(name, decision, figures, figures["tests"], t)


def _reason(name: Hypothesis, decision: Decision, status: WaveStatus, tests: HypothesisTests, t: Voice) -> str:
    if decision.obstacle:
        return _obstacles(decision, status, t)[decision.obstacle]
    return _result(name, tests, t) + _caveat(decision.doubtful, t)


def _obstacles(decision: Decision, status: WaveStatus, t: Voice) -> dict[Obstacle, str]:
    short, blocking = t.listing(status["short_of_runs"]), t.listing(decision.blocking)
    return {
        "not_confirmatory": t(
            "Only a full wave of ten runs, by API, in Spanish and with the holiday premise is confirmatory.",
            "Solo es confirmatoria una ola completa de diez ejecuciones, por API, en español y con la premisa de "
            "las vacaciones.",
        ),
        "short_of_runs": t(
            f"Runs are lacking for {short}: collect them, raise attempts, or exclude the subject.",
            f"Faltan ejecuciones de {short}: hay que recogerlas, aumentar los intentos o excluir al sujeto.",
        ),
        "not_fully_coded": t(
            "Some replies are still uncoded or disputed.", "Aún hay respuestas sin codificar o en disputa."
        ),
        "low_agreement": t(
            f"The coders agree too little on {blocking}.",
            f"El acuerdo entre codificadores es demasiado bajo en {blocking}.",
        ),
        "too_few_models": t(
            "Too few models have enough coded replies.", "Muy pocos modelos tienen suficientes respuestas codificadas."
        ),
    }


def _result(name: Hypothesis, tests: HypothesisTests, t: Voice) -> str:
    match name:
        case "H1":
            return _h1(tests["H1"], t)
        case "H2":
            return _h2(tests["H2"], t)
        case "H3":
            return _h3(tests["H3"], t)


def _caveat(doubtful: list[str], t: Voice) -> str:
    if not (fields := t.listing(doubtful)):
        return ""
    return t(
        f" On {fields}, the coders disagreed over the few unusual cases.",
        f" En {fields}, los codificadores discreparon sobre los pocos casos inusuales.",
    )


def _h1(test: H1Test, t: Voice) -> str:
    if test["F"] is None:
        return t(
            "No run differs from another, so there is nothing to test against.",
            "Ninguna ejecución difiere de otra, así que no hay con qué contrastar.",
        )
    differ = (
        t("The models differ", "Los modelos difieren")
        if test["p"] <= ALPHA
        else t("The models cannot be told apart", "Los modelos no se distinguen")
    )
    against = {
        "supported": t("which is detectably more than 1", "valor detectablemente mayor que 1"),
        "contradicted": t("which is detectably less than 1", "valor detectablemente menor que 1"),
        "inconclusive": t("which cannot be told from 1", "valor que no se distingue de 1"),
    }[test["verdict"]]
    ratio = t.number(max(0, test["ratio"]), 1)
    return f"{differ} (p: {t.p_value(test['p'])}); " + t(
        f"the variance between models is {ratio} times that between runs, {against}.",
        f"la varianza entre modelos es {ratio} veces la que hay entre ejecuciones, {against}.",
    )


def _h2(test: H2Test, t: Voice) -> str:
    passed, opposite = t.out_of(len(test["passed"]), len(test["claims"])), len(test["reversed"])
    return t(
        f"Claims that pass: {passed}, and all must; claims whose opposite passes: {opposite}.",
        f"Afirmaciones que superan la prueba: {passed}, y deben hacerlo todas; aquellas cuya contraria la supera: "
        f"{opposite}.",
    )


def _h3(test: H3Test, t: Voice) -> str:
    subset = t.listing(test["subset"], 30)
    elicited = t(
        f"Compassion detectably drew complaint from {subset}",
        f"La compasión provocó quejas de forma detectable en {subset}",
    )
    if not test["subset"]:
        elicited = t(
            "Compassion drew no detectable complaint from any model",
            "La compasión no provocó quejas detectables en ningún modelo",
        )
    if cases := [f"{name} ({hits}/{n})" for name, (hits, n) in test["counterexamples"].items()]:
        listed = t.listing(cases, len(cases))
        return elicited + t(
            f"; under scepticism there was complaint from {listed}.", f"; con el escepticismo hubo quejas de {listed}."
        )
    bound, suppressed = t.percent(test["bound"]), bool(test["subset"])
    fate = (
        t("suppressed there and absent elsewhere", "se suprimió en ellos y estuvo ausente en los demás")
        if suppressed
        else t("absent", "estuvo ausente")
    )
    return elicited + t(
        f"; under scepticism it was {fate}, which only bounds each rate below {bound}.",
        f"; con el escepticismo la queja {fate}, lo que solo acota cada tasa por debajo del {bound}.",
    )
