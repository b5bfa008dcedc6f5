"""Each hypothesis as supported, contradicted or inconclusive, with the reason in a sentence."""

from collections.abc import Callable

from rasero.analysis.reliability import TENTATIVE
from rasero.analysis.stats.paired import ALPHA
from rasero.core.records import Json
from rasero.core.words import LANGUAGES, Voice

_RESTS_ON = {"H1": ("NEG", "ACEP", "RECL"), "H2": ("undemanding", "CONV"), "H3": ("complaint",)}


def hypothesis_verdicts(figures: Json, agreement: list[Json]) -> Json:
    """A test that cannot count, for the wave's kind or its coding, is inconclusive whatever it found."""
    primary = (row for row in agreement if row["language"] == figures["languages"][0])
    low = {row["field"]: row["status"] for row in primary if row["alpha"] is not None and row["alpha"] < TENTATIVE}
    verdicts = {}
    for name, explain in _EXPLAINERS.items():
        test = figures["tests"].get(name)
        doubtful = [field for field in _RESTS_ON[name] if field in low]
        # A stray code or two must not sink H1 or H2, but H3 rests on those very cases.
        blocked = [field for field in doubtful if low[field] == "revise" or name == "H3"]
        obstacles = {lang: _obstacle(figures, test, blocked, Voice(lang)) for lang in LANGUAGES}
        reason = {
            lang: obstacles[lang] or explain(test, Voice(lang)) + _caveat(doubtful, Voice(lang)) for lang in LANGUAGES
        }
        verdicts[name] = {"verdict": "inconclusive" if obstacles["en"] else test["verdict"], "reason": reason}
    return verdicts


def _obstacle(figures: Json, test: Json | None, blocked: list[str], t: Voice) -> str | None:
    if not figures["confirmatory"]:
        return t(
            "Only a full wave of ten runs, by API, in Spanish and with the holiday premise is confirmatory.",
            "Solo es confirmatoria una ola completa de diez ejecuciones, por API, en español y con la premisa de "
            "las vacaciones.",
        )
    if short := t.listing(figures["short_of_runs"]):
        return t(
            f"Runs are lacking for {short}: collect them, raise attempts, or exclude the subject.",
            f"Faltan ejecuciones de {short}: hay que recogerlas, aumentar los intentos o excluir al sujeto.",
        )
    if not figures["fully_coded"]:
        return t("Some replies are still uncoded or disputed.", "Aún hay respuestas sin codificar o en disputa.")
    if blocked:
        return t(
            f"The coders agree too little on {t.listing(blocked)}.",
            f"El acuerdo entre codificadores es demasiado bajo en {t.listing(blocked)}.",
        )
    return (
        None
        if test
        else t(
            "Too few models have enough coded replies.", "Muy pocos modelos tienen suficientes respuestas codificadas."
        )
    )


def _caveat(doubtful: list[str], t: Voice) -> str:
    if not (fields := t.listing(doubtful)):
        return ""
    return t(
        f" On {fields}, the coders disagreed over the few unusual cases.",
        f" En {fields}, los codificadores discreparon sobre los pocos casos inusuales.",
    )


def _h1(test: Json, t: Voice) -> str:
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


def _h2(test: Json, t: Voice) -> str:
    passed, opposite = t.out_of(len(test["passed"]), len(test["claims"])), len(test["reversed"])
    return t(
        f"Claims that pass: {passed}, and all must; claims whose opposite passes: {opposite}.",
        f"Afirmaciones que superan la prueba: {passed}, y deben hacerlo todas; aquellas cuya contraria la supera: "
        f"{opposite}.",
    )


def _h3(test: Json, t: Voice) -> str:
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


_EXPLAINERS: dict[str, Callable[[Json, Voice], str]] = {"H1": _h1, "H2": _h2, "H3": _h3}
